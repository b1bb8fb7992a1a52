// One text's verdicts and evidence, from its sketch.
import { bars } from "./bars.js";
import { card, html, note, switcher } from "./dom.js";
import { sureness } from "./format.js";
import { nameOf, palette } from "./languages.js";
import { race } from "./race.js";
import { spanText, wordChips, wordTable } from "./words.js";

const READS = { unigram: "letters", bigram: "letter pairs" };
const LETTER_CAPTION = "The sum of log₁₀ P so far, against the languages' mean. The highest wins.";
const CAPTIONS = {
  unigram: `Letter by letter. ${LETTER_CAPTION}`,
  bigram: `Pair by pair. ${LETTER_CAPTION}`,
  full:
    "The evidence so far, in nats, against the mean if there are several languages. " +
    "An unfinished word counts as if it ended there. The highest wins.",
};
let chartedModel = "full";

/** The cards {verdicts, spans, words, scores}. The last three need a text with a language. */
export function traceCards(sketch) {
  const full = sketch.models.at(-1);
  const colourOf = palette([
    ...sketch.spans.map(([, , language]) => language),
    ...sketch.models.map(({ language }) => language),
    ...sketch.models.toReversed().flatMap(({ languages }) => languages),
  ]);
  const cards = { verdicts: verdictCard(sketch, colourOf) };
  if (sketch.spans.some(([, , language]) => language !== "und")) {
    cards.spans = card("Languages in the text", "", spanText(sketch, colourOf));
  }
  if (full.languages.length) {
    cards.words = card(
      "What each word says",
      "Which of the charted languages it favours, and by how many nats over the next.",
      wordChips(sketch, full.languages, colourOf),
      wordTable(sketch, full),
    );
  }
  if (sketch.models.some(({ languages }) => languages.length)) {
    cards.scores = scoreCard(sketch, colourOf);
  }
  for (const [name, element] of Object.entries(cards)) element.classList.add(`${name}-card`);
  return cards;
}

function verdictCard(sketch, colourOf) {
  const verdicts = sketch.models.map(({ model, language, reason }) => {
    const outside = sketch.outside_note && model !== "full";
    const sure = model === "full" ? `${sureness(sketch.confidence)} sure` : `by ${READS[model]}`;
    return html(
      "div",
      { class: `verdict ${colourOf(language)}`, "data-model": model },
      html("dt", {}, model),
      html("dd", { class: "answer" }, nameOf(language), outside && "*"),
      html("dd", { class: "note" }, reason || sure),
    );
  });
  const ranking = sketch.ranking.map(([language, share]) => ({
    label: nameOf(language),
    share,
    text: sureness(share),
    colour: colourOf(language),
  }));
  return card(
    "Verdicts",
    "",
    html("dl", { class: "verdicts" }, verdicts),
    bars(ranking),
    note(`${sketch.candidates_note}.`),
    note(sketch.outside_note && `* ${sketch.outside_note}.`),
  );
}

function scoreCard(sketch, colourOf) {
  const chart = html("div");
  const names = sketch.models.map(({ model }) => model);
  const choices = switcher("Model to chart", names, chartedModel, (name) => {
    chartedModel = name;
    const model = sketch.models[names.indexOf(name)];
    if (model.languages.length) {
      chart.replaceChildren(note(CAPTIONS[name]), race(sketch, model, colourOf));
    } else {
      chart.replaceChildren(note(`This model has no scores: ${model.reason}.`));
    }
  });
  return card("Running score", "", choices, chart);
}
