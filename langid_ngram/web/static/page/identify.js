import { byId, card, html, reveal } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { learnNames } from "../draw/languages.js";
import { traceCards } from "../draw/trace.js";
import { verdictInBrief } from "../draw/verdicts.js";
import { ask, newestOnly } from "./api.js";
import { fileClassifier } from "./file.js";
import { languageFinder } from "./finder.js";
import { remember } from "./memory.js";
import { languagePicker } from "./picker.js";

const MOST_TRACED = 10_000;
const CHARACTERS_PER_MS_OF_PAUSE = 25;
const EXAMPLES = {
  Mixed:
    "We have missed the last bus. Tant pis, nous rentrerons à pied sous les étoiles. Domani dormiamo fino a tardi.",
  "A close call": "la casa",
  Polski: "Wczoraj wieczorem długo rozmawialiśmy o książkach.",
  العربية: "وصل القطار إلى المحطة قبل غروب الشمس.",
  日本語: "今日は駅の近くで友だちに会いました。",
};

export function startIdentify(known) {
  const field = byId("text");
  const save = remember("identify", ["text"], restore);
  const settings = {
    onChange: () => save({ chart: settings.model === "full" ? "" : settings.model }),
  };
  const show = newestOnly(showTrace, {
    results: () => document.querySelectorAll("#brief-verdict, :is(#verdicts, #evidence) > .card"),
    again: () => (tracedOptions === JSON.stringify(options()) ? identify() : optionsChanged()),
  });
  let pause;
  let tracedOptions; // If they changed while the server was away, a file needs its turn too.

  function showTrace(sketch) {
    tracedOptions = JSON.stringify(options());
    draw(sketch, settings);
  }

  function identify() {
    const characters = [...field.value.slice(0, 2 * MOST_TRACED + 1)];
    const text = characters.slice(0, MOST_TRACED).join("");
    byId("text-note").hidden = characters.length <= MOST_TRACED;
    byId("link-note").textContent = "";
    save({ text: field.value, among: candidates.tags().join(), hint: hints.tags().join() });
    // A long text is traced once the typing pauses. A timer that is cleared never settles.
    clearTimeout(pause);
    const paused = new Promise(
      (go) => (pause = setTimeout(go, text.length / CHARACTERS_PER_MS_OF_PAUSE)),
    );
    return show(text.trim() && paused.then(() => ask("sketch", { text, ...options() })));
  }

  function use(text) {
    field.value = text;
    return identify();
  }

  function optionsChanged() {
    identify();
    classifyAgain();
  }

  async function restore({ text, among = "", hint = "", chart }) {
    settings.model = chart;
    field.value = text ?? EXAMPLES.Mixed;
    if (matchMedia("(pointer: fine)").matches) {
      field.focus();
      // Selected, the example gives way to the first key that is typed.
      if (field.value === EXAMPLES.Mixed) field.select();
    }
    await Promise.all([candidates.set(among), hints.set(hint)]);
    optionsChanged();
  }

  async function copyLink() {
    save({}, { asLink: true });
    try {
      await navigator.clipboard.writeText(location.href);
      byId("link-note").textContent = "Copied. The link holds the text.";
    } catch {
      byId("link-note").textContent = "Copy it from the address bar. The link holds the text.";
    }
  }

  for (const { name, tags } of known.choices)
    if (tags.length === 1) learnNames({ [tags[0]]: name });
  const finder = languageFinder(known.choices);
  const all = counted((known.candidates ?? known.full).length, "language");
  const candidates = languagePicker(
    "candidate",
    finder,
    `all ${all}, or name some`,
    optionsChanged,
  );
  const hints = languagePicker("hint", finder, "a language that you expect", optionsChanged);
  // As strings, since a list of hints has a shorter limit.
  const options = () => ({
    languages: candidates.tags().join() || null,
    hint: hints.tags().join() || null,
  });
  const classifyAgain = fileClassifier(options, async (sentence) => {
    await use(sentence);
    reveal(byId("evidence").firstChild ?? byId("verdicts").firstChild);
  });
  const example = ([label, text]) =>
    html("button", { type: "button", onclick: () => use(text) }, label);
  byId("examples").append(...Object.entries(EXAMPLES).map(example));
  byId("text-note").append(
    `Only the first ${MOST_TRACED.toLocaleString("en")} characters are read.`,
  );
  byId("copy-link").addEventListener("click", copyLink);
  field.addEventListener("input", identify);
}

function draw(sketch, settings) {
  const { verdicts, ...evidence } = sketch
    ? traceCards(sketch, settings)
    : {
        verdicts: card("Verdicts", "Type something, and three models will each name its language."),
      };
  byId("verdicts").replaceChildren(verdicts);
  byId("evidence").replaceChildren(...Object.values(evidence));
  // Left alone if it is the same, or a screen reader would say it at every key.
  const brief = sketch && verdictInBrief(sketch);
  if (byId("brief-verdict").textContent !== brief) byId("brief-verdict").textContent = brief;
}
