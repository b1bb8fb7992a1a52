// The three models' verdicts on one text, from its sketch.
import { bars } from "./bars.js";
import { card, html, note } from "./dom.js";
import { percent, sureness } from "./format.js";
import { nameOf } from "./languages.js";

const READS = { unigram: "letters", bigram: "letter pairs" };
const MOSTLY = 0.8;

export function isMixed({ shares }) {
  return shares.length > 1;
}

/** The full model's verdict without its numbers, so that it does not change at every key. */
export function verdictInBrief(sketch) {
  if (!isMixed(sketch)) return nameOf(sketch.models.at(-1).language);
  return `Mixed: ${sketch.shares.map(([language]) => nameOf(language)).join(", ")}`;
}

export function verdictCard(sketch, colourOf) {
  const tiles = sketch.models.map((verdict) => {
    const read = verdict.model === "full" ? fullTile : letterTile;
    const [language, answer, remark] = read(sketch, verdict);
    return html(
      "div",
      {
        class: `verdict ${language ? colourOf(language) : "colour-all"}`,
        "data-model": verdict.model,
      },
      html("dt", {}, verdict.model),
      html("dd", { class: "answer" }, answer),
      html("dd", { class: "note" }, remark),
    );
  });
  const doubts = sketch.notes.map((sentence) => html("li", {}, sentence));
  return card(
    "Verdicts",
    "",
    html("dl", { class: "verdicts" }, tiles),
    doubts.length > 0 && html("ul", { class: "doubts" }, doubts),
    isMixed(sketch)
      ? ranking("Shares of the text", sketch.shares, percent, colourOf)
      : ranking("The full model's confidence", sketch.ranking, chance, colourOf),
    note(`${sketch.candidates_note}.`),
    note(sketch.outside_note && `* ${sketch.outside_note}.`),
  );
}

// A tile is [the language of its colour, the answer, a remark].
function letterTile(sketch, { model, language, reason }) {
  const answer = nameOf(language) + (sketch.outside_note ? "*" : "");
  return [language, answer, reason || `by ${READS[model]}`];
}

function fullTile(sketch, { language, reason }) {
  const sure = reason || `${sureness(sketch.confidence)} sure`;
  if (!isMixed(sketch)) return [language, nameOf(language), sure];
  const [largest, share] = sketch.shares[0];
  return share >= MOSTLY && largest === language
    ? [language, `Mostly ${nameOf(language)}`, `mixed text, ${sure}`]
    : [undefined, "Mixed", `as one language: ${nameOf(language)}, ${sure}`];
}

function chance(confidence) {
  return confidence ? sureness(confidence) : "<1%";
}

function ranking(title, ranked, format, colourOf) {
  const items = ranked.map(([language, share]) => ({
    label: nameOf(language),
    share,
    text: format(share),
    colour: colourOf(language),
  }));
  const list = bars(items);
  list.ariaLabel = title;
  return items.length > 0 && html("div", {}, note(title), list);
}
