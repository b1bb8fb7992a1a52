import { calibrationPlot } from "../draw/calibration.js";
import { columns } from "../draw/columns.js";
import { card, html, note, scroller, table } from "../draw/dom.js";
import { counted, percent } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { languageTable } from "./bylanguage.js";
import { confusionsCard } from "./confusions.js";
import { readReport } from "./data.js";
import { languagesOf } from "./scores.js";

const COLOURS = { unigram: "colour-2", bigram: "colour-1", full: "colour-0" };
const MOST_NAMED_LANGUAGES = 8;
const [facts, ...results] = readReport();
const full = results.at(-1);

function summary() {
  const tile = (name, value, meaning) =>
    html(
      "div",
      { class: "verdict colour-0" },
      html("dt", {}, name),
      html("dd", { class: "answer" }, value),
      html("dd", { class: "note" }, meaning),
    );
  const mean = "mean of the languages";
  const tiles = [
    tile("Accuracy", percent(full.accuracy), "of all texts"),
    tile("Macro recall", percent(full.mean_accuracy), mean),
    tile("Macro F1", percent(full.macro_f1), mean),
    tile("False positive rate", percent(full.macro_false_positive_rate), mean),
  ];
  const caption =
    `${counted(full.texts, "text")} in ${counted(full.by_language.length, "language")}, ` +
    `judged among ${counted(full.candidates.length, "candidate")}.`;
  const figures = html("dl", { class: "verdicts figures" }, tiles);
  return card("The full model", caption, figures, lackingNote(), folded(facts.merging_notes));
}

function lackingNote() {
  const lacking = languagesOf(full).filter(({ code }) => facts.lacking.includes(code));
  if (!lacking.length) return undefined;
  const texts = lacking.reduce((sum, language) => sum + language.texts, 0);
  const names = lacking.map(({ name }) => name).join(", ");
  const opening =
    "Not among the full model's candidates, so counted wrong: " +
    `${counted(texts, "text")} in ${counted(lacking.length, "language")}`;
  if (lacking.length <= MOST_NAMED_LANGUAGES) return note(`${opening} (${names}).`);
  return html("details", {}, html("summary", {}, `${opening}.`), note(names));
}

function folded(notes) {
  if (notes.length < 3) return notes.map(note);
  const summary = `Members' answers count as right for ${counted(notes.length, "macrolanguage")}.`;
  return html("details", {}, html("summary", {}, summary), notes.map(note));
}

function thresholds() {
  const title = "Choosing a threshold";
  if (!full.thresholds.length) return card(title, "The full model named no language.");
  const headings = ["Confidence", "Texts kept", "Coverage", "Precision"];
  const rows = full.thresholds.map(([confidence, texts, coverage, precision]) => [
    `≥ ${confidence}`,
    texts.toLocaleString("en"),
    percent(coverage, 2),
    precision !== null && percent(precision, 2),
  ]);
  const caption =
    "Keep only the answers with this confidence. Coverage is the share of all texts that is " +
    "left, and precision is the share of those that are right.";
  const kinds = headings.map((heading, at) => [heading, at ? "number" : undefined]);
  return card(title, caption, scroller(title, table(kinds, rows)));
}

function calibration() {
  if (!full.calibration) return card("Calibration", "The full model named no language.");
  const [error, bins] = full.calibration;
  const caption = `An honest confidence lies on the diagonal. The expected error is ${error.toFixed(3)}.`;
  return card("Calibration of the full model", caption, calibrationPlot(bins));
}

/** Models stand side by side only if they were scored on the same texts. */
function byLength() {
  const comparable = results.filter(({ texts }) => texts === full.texts);
  const series = comparable.reverse().map(({ model, by_length }) => ({
    name: model,
    colour: COLOURS[model],
    shares: by_length.map(([, , accuracy]) => accuracy),
  }));
  const lengths = full.by_length.map(([name]) => name);
  const title = "Accuracy by length";
  return card(title, "In characters.", columns(title, lengths, series));
}

function letterModels() {
  const title = "Accuracy in the letter models' languages";
  const caption = facts.letter_notes.join(" ");
  if (results.length === 1) return card(title, caption);
  const scores = results.map(languagesOf);
  const rows = scores[0].map(({ code, texts }) => [
    nameOf(code),
    texts.toLocaleString("en"),
    ...scores.map((languages) => percent(languages.find((one) => one.code === code).recall)),
  ]);
  const models = results.map(({ model }) => [model, "number"]);
  const headings = [["Language"], ["Texts", "number"], ...models];
  const drawn = card(title, caption, scroller(title, table(headings, rows)));
  drawn.classList.add("letter-models");
  return drawn;
}

const confusions = confusionsCard(results);
document
  .querySelector("main")
  .append(
    summary(),
    languageTable(full, facts.lacking, confusions.turnTo),
    confusions.element,
    html("div", { class: "pair" }, thresholds(), calibration(), byLength(), letterModels()),
  );
