// The verdicts on a file of sentences.
import { bars } from "./bars.js";
import { html, note, paged } from "./dom.js";
import { sureness } from "./format.js";
import { nameOf, palette } from "./languages.js";

const ROWS_A_PAGE = 100;
const MOST_BARS = 8;
const MODELS = ["unigram", "bigram", "full"];

/** How many sentences the full model gave to each language. */
export function languageShares(rows) {
  const counts = new Map();
  for (const { full } of rows) counts.set(full, (counts.get(full) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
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
    rows.some((row) => row.outside_candidates) &&
      note("* The full model finds a language outside the letter models' candidates."),
  ];
}

function cells(row) {
  const verdict = (model) => {
    const outside = row.outside_candidates && model !== "full";
    return html("span", { "data-model": model }, nameOf(row[model]), outside && "*");
  };
  return [
    html("span", { class: "note" }, row.number),
    html("span", { class: "sentence", dir: "auto" }, row.sentence),
    MODELS.map(verdict),
    html("span", { "data-model": "confidence" }, sureness(row.confidence)),
    row.notes?.length > 0 && html("span", { class: "note remarks" }, row.notes.join(" ")),
  ];
}
