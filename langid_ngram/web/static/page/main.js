import { byId } from "../draw/dom.js";
import { learnNames } from "../draw/languages.js";
import { ask, serverReturns } from "./api.js";
import { startIdentify } from "./identify.js";
import { addressedView } from "./memory.js";
import { startModels } from "./models.js";
import { showProblem } from "./problems.js";
import { startTyping } from "./typing.js";

const VIEWS = { identify: startIdentify, models: startModels, type: startTyping };
const started = new Set();

function showView(known) {
  const view = Object.hasOwn(VIEWS, addressedView()) ? addressedView() : "identify";
  if (view !== addressedView()) history.replaceState(null, "", `#${view}`);
  for (const name of Object.keys(VIEWS)) {
    byId(`${name}-view`).hidden = name !== view;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === view ? "page" : null;
  }
  if (!started.has(view)) VIEWS[view](known);
  started.add(view);
}

async function noticeOtherModels(known) {
  const now = await ask("languages").catch(() => known);
  if (JSON.stringify(now) !== JSON.stringify(known))
    showProblem("The server is back with other languages. Reload the page to be offered them.");
}

async function start() {
  try {
    const known = await ask("languages");
    learnNames(known.names);
    addEventListener("hashchange", () => showView(known));
    addEventListener("serverreturn", () => noticeOtherModels(known));
    showView(known);
  } catch (error) {
    if (error.isTemporary) serverReturns(error).then(start);
    else showProblem(error.message);
  }
}

start();
