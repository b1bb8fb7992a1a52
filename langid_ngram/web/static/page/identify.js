import { byId, card, html } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { isMixed, traceCards } from "../draw/trace.js";
import { ask, newestOnly } from "./api.js";
import { fileClassifier } from "./file.js";
import { languagePicker, listLanguages } from "./picker.js";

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
  const show = newestOnly(draw);
  let pause;

  function identify() {
    const characters = [...field.value.slice(0, 2 * MOST_TRACED + 1)];
    const text = characters.slice(0, MOST_TRACED).join("");
    byId("text-note").hidden = characters.length <= MOST_TRACED;
    // A long text is traced once the typing pauses. A timer that is cleared never settles.
    clearTimeout(pause);
    const paused = new Promise(
      (go) => (pause = setTimeout(go, text.length / CHARACTERS_PER_MS_OF_PAUSE)),
    );
    show(text.trim() && paused.then(() => ask("sketch", { text, ...options() })));
  }

  function use(text) {
    field.value = text;
    identify();
  }

  function optionsChanged() {
    identify();
    classifyAgain();
  }

  listLanguages(known.full);
  const all = counted((known.candidates ?? known.full).length, "language");
  const picker = (id, prompt) => languagePicker(id, known.full, prompt, optionsChanged);
  const candidates = picker("candidate", `all ${all}, or pick some`);
  const hints = picker("hint", "a language that you expect");
  // As one string, since a list of tags has a shorter limit.
  const options = () => ({ languages: candidates(), hint: hints()?.join() });
  const classifyAgain = fileClassifier(options, (sentence) => {
    use(sentence);
    field.focus();
  });
  const example = ([label, text]) =>
    html("button", { type: "button", onclick: () => use(text) }, label);
  byId("examples").append(...Object.entries(EXAMPLES).map(example));
  byId("text-note").append(
    `Only the first ${MOST_TRACED.toLocaleString("en")} characters are read.`,
  );
  field.addEventListener("input", identify);
  use(field.value || EXAMPLES.Mixed);
  // Selected, the example gives way to the first key that is typed.
  if (matchMedia("(pointer: fine)").matches) field.focus();
  field.select();
}

function draw(sketch) {
  const { verdicts, ...evidence } = sketch
    ? traceCards(sketch)
    : {
        verdicts: card("Verdicts", "Type something, and three models will each name its language."),
      };
  byId("verdicts").replaceChildren(verdicts);
  byId("evidence").replaceChildren(...Object.values(evidence));
  const spoken = sketch && nameOf(sketch.models.at(-1).language) + (isMixed(sketch) ? ", mixed" : "");
  if (byId("spoken-verdict").textContent !== spoken) byId("spoken-verdict").textContent = spoken;
}
