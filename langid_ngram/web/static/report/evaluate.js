// A group is [name, texts, accuracy], and a confusion is [language, answer, texts, share].
import { calibrationPlot } from "../draw/calibration.js";
import { columns } from "../draw/columns.js";
import { card, html, note, scroller, switcher, table } from "../draw/dom.js";
import { counted, percent } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { matrix } from "../draw/matrix.js";
import { readReport } from "./data.js";

const WORST_CONFUSIONS = 10;
const MOST_COLUMNS_WITH_COUNTS = 24;
const MOST_ROWS = 200;
const MOST_OTHER_ANSWERS = 50;
const COLOURS = { unigram: "colour-2", bigram: "colour-1", full: "colour-0" };
const [facts, ...results] = readReport();
const full = results.at(-1);

function accuracyIn(groups, name) {
  return groups.find(([group]) => group === name)?.[2];
}

function summary() {
  const tiles = results.map(({ model, accuracy, mean_accuracy, texts, candidates }) =>
    html(
      "div",
      { class: `verdict ${COLOURS[model]}`, "data-model": model },
      html("dt", {}, model),
      html("dd", { class: "answer" }, percent(accuracy)),
      html(
        "dd",
        { class: "note" },
        `of ${counted(texts, "text")}, among ${counted(candidates.length, "candidate")}`,
      ),
      html("dd", { class: "note" }, `mean of the languages: ${percent(mean_accuracy)}`),
    ),
  );
  const scope = `${facts.candidates_note}. They are scored only on texts in those.`;
  return card("Accuracy", "", html("dl", { class: "verdicts" }, tiles), note(scope));
}

function byLength() {
  const lengths = full.by_length.map(([name]) => name);
  const series = results.toReversed().map(({ model, by_length }) => ({
    name: model,
    colour: COLOURS[model],
    shares: lengths.map((name) => accuracyIn(by_length, name)),
  }));
  const title = "Accuracy by length";
  return card(title, "In characters.", columns(title, lengths, series));
}

function calibration() {
  if (!full.calibration) return card("Calibration", "The full model named no language.");
  const [error, bins] = full.calibration;
  const caption = `An honest confidence lies on the diagonal. The expected error is ${error.toFixed(3)}.`;
  return card("Calibration of the full model", caption, calibrationPlot(bins));
}

/** The groups with the most errors, in order of code. A thousand rows could not be read. */
function worstGroups(groups) {
  const errors = ([, texts, accuracy]) => texts * (1 - accuracy);
  const worst = new Set(groups.toSorted((a, b) => errors(b) - errors(a)).slice(0, MOST_ROWS));
  return groups.filter((group) => worst.has(group));
}

function confusionMatrix(result) {
  const by_language = worstGroups(result.by_language);
  const rows = by_language.map(([language]) => language);
  const confusions = result.confusions.filter(([language]) => rows.includes(language));
  const others = [...new Set(confusions.map(([, answer]) => answer))].filter(
    (answer) => !rows.includes(answer),
  );
  const answers = [...rows, ...others.slice(0, MOST_OTHER_ANSWERS).sort()];
  const isPartial = rows.length < result.by_language.length || others.length > MOST_OTHER_ANSWERS;
  const counts = new Map(
    confusions.map(([language, answer, texts]) => [`${language} ${answer}`, texts]),
  );
  for (const [language, texts, accuracy] of by_language) {
    counts.set(`${language} ${language}`, Math.round(texts * accuracy));
  }
  const count = (row, column) => counts.get(`${rows[row]} ${answers[column]}`) ?? 0;
  const share = (row, column) => count(row, column) / by_language[row][1];
  const roomy = answers.length <= MOST_COLUMNS_WITH_COUNTS;
  const picture = matrix({
    label: "Confusion matrix",
    rows,
    columns: answers,
    size: roomy ? 38 : 12,
    cell: (row, column) =>
      count(row, column) && {
        strength: (roomy ? 0.6 : 1) * (0.15 + 0.85 * Math.sqrt(share(row, column))),
        colour: row === column ? "colour-0" : "colour-1",
        text: roomy && count(row, column).toLocaleString("en", { notation: "compact" }),
      },
    describe: (row, column) =>
      `${nameOf(rows[row])} answered as ${nameOf(answers[column])}: ` +
      `${counted(count(row, column), "text")}, ${percent(share(row, column))}`,
  });
  const scope = "Only the languages with the most errors, and their commonest answers, are shown.";
  return isPartial ? html("div", {}, note(scope), picture) : picture;
}

function worstConfusions({ confusions }) {
  if (!confusions.length) return note("This model made no errors.");
  const rows = confusions
    .slice(0, WORST_CONFUSIONS)
    .map(([language, answer, texts, share]) => [
      nameOf(language),
      nameOf(answer),
      texts,
      percent(share),
    ]);
  const headings = [["Language"], ["Taken for"], ["Texts", "number"], ["Of them", "number"]];
  return scroller("Worst confusions", table(headings, rows));
}

function confusions() {
  const body = html("div", { class: "confusions" });
  const models = results.map(({ model }) => model);
  const choices = switcher("Model", models, "full", (model) => {
    const result = results[models.indexOf(model)];
    body.replaceChildren(confusionMatrix(result), worstConfusions(result));
  });
  const caption = "A row is the true language, and a column the answer. The diagonal is right.";
  return card("Confusion matrix", "", choices, note(caption), body);
}

function byLanguage() {
  const headings = [
    ["Language"],
    ["Texts", "number"],
    ...results.map(({ model }) => [model, "number"]),
  ];
  const rows = full.by_language.map(([code, texts]) => [
    nameOf(code),
    texts.toLocaleString("en"),
    ...results.map(({ by_language }) => {
      const accuracy = accuracyIn(by_language, code);
      return accuracy === undefined ? "" : percent(accuracy);
    }),
  ]);
  return card("Accuracy by language", "", scroller("Accuracy by language", table(headings, rows)));
}

const plots = html("div", { class: "pair" }, byLength(), calibration());
document.querySelector("main").append(summary(), plots, confusions(), byLanguage());
