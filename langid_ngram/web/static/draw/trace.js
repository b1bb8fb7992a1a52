// One text's verdicts and evidence, from its sketch.
import { card, html, note, switcher } from "./dom.js";
import { palette } from "./languages.js";
import { race } from "./race.js";
import { isMixed, verdictCard } from "./verdicts.js";
import { spanText, wordChips, wordTable } from "./words.js";

const CAPTIONS = {
  unigram: "The log₁₀ of the chance of the letters so far",
  bigram: "The log₁₀ of the chance of the letter pairs so far",
  full: "Each language's evidence so far, in nats",
};
const NAT = "A nat is a unit of evidence: each one multiplies the odds by 2.7, and five by 150.";

/**
 * The cards {verdicts, spans, words, scores}. The last three need a text with a language.
 * `settings` carries the reader's choices from one text to the next: {model, hasNumbers, onChange}.
 */
export function traceCards(sketch, settings) {
  const full = sketch.models.at(-1);
  const colourOf = palette([
    ...sketch.shares.map(([language]) => language),
    ...sketch.spans.map(([, , language]) => language),
    ...sketch.models.map(({ language }) => language),
    ...sketch.models.toReversed().flatMap(({ languages }) => languages),
  ]);
  const cards = { verdicts: verdictCard(sketch, colourOf) };
  if (sketch.spans.some(([, , language]) => language !== "und")) {
    cards.spans = card("Languages in the text", "", spanText(sketch, colourOf));
  }
  if (full.languages.length) {
    // Beside its near relatives, each language of a mixed text would seem to have no words.
    const written = full.languages.filter((code) => new Map(sketch.shares).has(code));
    const [kind, rivals] = written.length > 1 ? ["text's", written] : ["charted", full.languages];
    const numbers = wordTable(sketch, full);
    numbers.open = settings.hasNumbers;
    numbers.addEventListener("toggle", () => (settings.hasNumbers = numbers.open));
    cards.words = card(
      "What each word says",
      `Which of the ${kind} languages it favours, and by how many nats over the next. ${NAT}`,
      wordChips(sketch, full.languages, rivals, colourOf),
      numbers,
    );
  }
  if (sketch.models.some(({ languages }) => languages.length)) {
    cards.scores = scoreCard(sketch, colourOf, settings);
  }
  for (const [name, element] of Object.entries(cards)) element.classList.add(`${name}-card`);
  return cards;
}

function winner(sketch, model) {
  return model === "full" && isMixed(sketch) ? "Here the largest share wins." : "The highest wins.";
}

function scoreCard(sketch, colourOf, settings) {
  const chart = html("div");
  const names = sketch.models.map(({ model }) => model);
  const first = names.includes(settings.model) ? settings.model : "full";
  const choices = switcher("Model to chart", names, first, (name) => {
    settings.model = name;
    const model = sketch.models[names.indexOf(name)];
    if (model.languages.length) {
      const baseline = model.languages.length > 1 ? ", above or below the lines' mean" : "";
      const caption = `${CAPTIONS[name]}${baseline}. ${winner(sketch, name)}`;
      const unfinished = name === "full" ? " An unfinished word counts as if it ended there." : "";
      chart.replaceChildren(note(caption + unfinished), ...race(sketch, model, colourOf));
    } else {
      chart.replaceChildren(note(`This model has no scores: ${model.reason}.`));
    }
  });
  choices.addEventListener("click", () => settings.onChange?.());
  return card("Running score", "", choices, chart);
}
