// The verdicts on a file of sentences.
import { bars } from "./bars.js";
import { html, note, paged } from "./dom.js";
import { sureness } from "./format.js";
import { nameOf, palette } from "./languages.js";

const ROWS_A_PAGE = 100;
const MOST_BARS = 8;
const MODELS = ["unigram", "bigram", "full"];

/** Whether a letter model differs from the full one, although it could have agreed. */
export function disagrees(row) {
  return MODELS.some((model) => dissents(row, model));
}

function dissents(row, model) {
  return row[model] !== row.full && !row.outside_candidates && row.letter_candidates.length > 1;
}

/** [language, sentences] for each of the full model's answers, commonest first. */
export function languageCounts(rows) {
  const counts = new Map();
  for (const { full } of rows) counts.set(full, (counts.get(full) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** How many sentences the full model gave to each language. */
export function languageShares(rows) {
  const ranked = languageCounts(rows);
  const colourOf = palette(ranked.map(([code]) => code));
  const rest = ranked.splice(MOST_BARS);
  if (rest.length) ranked.push([`${rest.length} more`, rest.reduce((sum, [, n]) => sum + n, 0)]);
  const items = ranked.map(([code, count]) => ({
    label: nameOf(code),
    share: count / rows.length,
    text: count.toLocaleString("en"),
    colour: colourOf(code),
  }));
  return bars(items);
}

/** A row for each sentence. `wrap(row, cells)` makes its element, which has the class "row". */
export function sentenceList(rows, wrap) {
  const headings = ["#", "sentence", ...MODELS, "confidence"].map((name) => html("span", {}, name));
  const draw = (row) => html("li", {}, wrap(row, cells(row)));
  return [
    html("div", { class: "row headings", "aria-hidden": true }, headings),
    paged(rows, ROWS_A_PAGE, html("ol", { class: "sentences" }), draw),
    rows.some(disagrees) && note("≠ This letter model disagrees with the full model."),
    rows.some((row) => row.outside_candidates) &&
      note("* The full model finds a language outside the letter models' candidates."),
  ];
}

function cells(row) {
  const verdict = (model) => {
    const outside = row.outside_candidates && model !== "full";
    const differs = dissents(row, model);
    const attributes = { "data-model": model, class: differs && "dissent colour-1" };
    return html("span", attributes, differs && "≠\u00a0", nameOf(row[model]), outside && "*");
  };
  return [
    html("span", { class: "note" }, row.number),
    html("span", { class: "sentence", dir: "auto" }, row.sentence),
    MODELS.map(verdict),
    html("span", { "data-model": "confidence" }, sureness(row.confidence)),
    row.notes?.length > 0 && html("span", { class: "note remarks" }, row.notes.join(" ")),
  ];
}
