import { byId } from "../draw/dom.js";
import { learnNames } from "../draw/languages.js";
import { ask, showProblem } from "./api.js";
import { startIdentify } from "./identify.js";
import { startModels } from "./models.js";
import { startTyping } from "./typing.js";

const VIEWS = { identify: startIdentify, models: startModels, type: startTyping };
const started = new Set();

function showView(known) {
  const wanted = location.hash.slice(1);
  const view = Object.hasOwn(VIEWS, wanted) ? wanted : "identify";
  for (const name of Object.keys(VIEWS)) {
    byId(`${name}-view`).hidden = name !== view;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === view ? "page" : null;
  }
  showProblem("");
  if (!started.has(view)) VIEWS[view](known);
  started.add(view);
}

try {
  const known = await ask("languages");
  learnNames(known.names);
  addEventListener("hashchange", () => showView(known));
  showView(known);
} catch (error) {
  showProblem(error.message);
}
