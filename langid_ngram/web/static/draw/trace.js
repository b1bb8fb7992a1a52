// One text's verdicts and evidence, from its sketch.
import { bars } from "./bars.js";
import { card, html, note, switcher } from "./dom.js";
import { sureness } from "./format.js";
import { nameOf, palette } from "./languages.js";
import { race } from "./race.js";
import { shareBar, spanText, wordChips, wordTable } from "./words.js";

const READS = { unigram: "letters", bigram: "letter pairs" };
const LETTER_CAPTION = "The sum of log₁₀ P so far, against the languages' mean.";
const CAPTIONS = {
  unigram: `Letter by letter. ${LETTER_CAPTION}`,
  bigram: `Pair by pair. ${LETTER_CAPTION}`,
  full:
    "The evidence so far, in nats, against the mean if there are several languages. " +
    "An unfinished word counts as if it ended there.",
};
let chartedModel = "full";

/** The cards {verdicts, spans, words, scores}. The last three need a text with a language. */
export function traceCards(sketch) {
  const full = sketch.models.at(-1);
  const colourOf = palette([
    ...sketch.shares.map(([language]) => language),
    ...sketch.spans.map(([, , language]) => language),
    ...sketch.models.map(({ language }) => language),
    ...sketch.models.toReversed().flatMap(({ languages }) => languages),
  ]);
  const cards = { verdicts: verdictCard(sketch, colourOf) };
  if (sketch.spans.some(([, , language]) => language !== "und")) {
    const shares = isMixed(sketch) && shareBar(sketch, colourOf);
    cards.spans = card("Languages in the text", "", shares, spanText(sketch, colourOf));
  }
  if (full.languages.length) {
    // Beside its near relatives, each language of a mixed text would seem to have no words.
    const written = full.languages.filter((code) => new Map(sketch.shares).has(code));
    const [kind, rivals] = written.length > 1 ? ["text's", written] : ["charted", full.languages];
    cards.words = card(
      "What each word says",
      `Which of the ${kind} languages it favours, and by how many nats over the next.`,
      wordChips(sketch, full.languages, rivals, colourOf),
      wordTable(sketch, full),
    );
  }
  if (sketch.models.some(({ languages }) => languages.length)) {
    cards.scores = scoreCard(sketch, colourOf);
  }
  for (const [name, element] of Object.entries(cards)) element.classList.add(`${name}-card`);
  return cards;
}

export function isMixed({ shares }) {
  return shares.length > 1;
}

function verdictCard(sketch, colourOf) {
  const verdicts = sketch.models.map(({ model, language, reason }) => {
    const outside = sketch.outside_note && model !== "full";
    const sure = `${isMixed(sketch) ? "mixed text, " : ""}${sureness(sketch.confidence)} sure`;
    return html(
      "div",
      { class: `verdict ${colourOf(language)}`, "data-model": model },
      html("dt", {}, model),
      html("dd", { class: "answer" }, nameOf(language), outside && "*"),
      html("dd", { class: "note" }, reason || (model === "full" ? sure : `by ${READS[model]}`)),
    );
  });
  const ranking = sketch.ranking.map(([language, share]) => ({
    label: nameOf(language),
    share,
    text: sureness(share),
    colour: colourOf(language),
  }));
  const doubts = sketch.notes.map((sentence) => html("li", {}, sentence));
  return card(
    "Verdicts",
    "",
    html("dl", { class: "verdicts" }, verdicts),
    doubts.length > 0 && html("ul", { class: "doubts" }, doubts),
    ranking.length > 0 && bars(ranking),
    note(`${sketch.candidates_note}.`),
    note(sketch.outside_note && `* ${sketch.outside_note}.`),
  );
}

function winner(sketch, model) {
  return model === "full" && isMixed(sketch) ? "Here the largest share wins." : "The highest wins.";
}

function scoreCard(sketch, colourOf) {
  const chart = html("div");
  const names = sketch.models.map(({ model }) => model);
  const choices = switcher("Model to chart", names, chartedModel, (name) => {
    chartedModel = name;
    const model = sketch.models[names.indexOf(name)];
    if (model.languages.length) {
      const caption = `${CAPTIONS[name]} ${winner(sketch, name)}`;
      chart.replaceChildren(note(caption), race(sketch, model, colourOf));
    } else {
      chart.replaceChildren(note(`This model has no scores: ${model.reason}.`));
    }
  });
  return card("Running score", "", choices, chart);
}
