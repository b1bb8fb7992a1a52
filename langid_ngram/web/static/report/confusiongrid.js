// A confusion matrix as a table, whose names stay in view as it scrolls.
import { html } from "../draw/dom.js";
import { counted, percent } from "../draw/format.js";
import { inspectable } from "../draw/inspect.js";
import { nameOf } from "../draw/languages.js";

const MOST_OTHER_ANSWERS = 7;
const REST = "other languages";

/** A row for each of `languages`, and columns for them and for their commonest other answers. */
export function confusionGrid(languages, allConfusions) {
  const codes = languages.map(({ code }) => code);
  const confusions = allConfusions.filter(({ language }) => codes.includes(language));
  const others = [...new Set(confusions.map(({ answer }) => answer))].filter(
    (answer) => !codes.includes(answer),
  );
  const answers = [...codes, ...others.slice(0, MOST_OTHER_ANSWERS)];
  if (others.length > MOST_OTHER_ANSWERS) answers.push(REST);
  const counts = languages.map(({ right }, row) => answers.map((_, at) => (at === row ? right : 0)));
  for (const { language, answer, texts } of confusions) {
    counts[codes.indexOf(language)][answers.indexOf(answers.includes(answer) ? answer : REST)] +=
      texts;
  }

  const cells = counts.map((line, row) =>
    line.map((count, column) =>
      html(
        "td",
        {
          class: row === column ? "colour-0 right" : "colour-1",
          style: { "--strength": count && 0.2 + 0.8 * Math.sqrt(count / languages[row].texts) },
          "data-index": row * answers.length + column,
        },
        count > 0 && count.toLocaleString("en", { notation: "compact" }),
      ),
    ),
  );
  const heading = (scope, code) =>
    html("th", { scope, title: nameOf(code) }, html("span", {}, nameOf(code)));
  const columnHeadings = answers.map((code) => heading("col", code));
  const grid = html(
    "table",
    { class: "confusion-grid" },
    html("thead", {}, html("tr", {}, html("th"), columnHeadings)),
    html(
      "tbody",
      {},
      codes.map((code, row) => html("tr", {}, heading("row", code), cells[row])),
    ),
  );
  const cursor = html("i", { class: "cursor" });
  const errors = counts.flatMap((line, row) => line.map((n, column) => (row === column ? 0 : n)));
  return inspectable(html("div", { class: "scroller", tabindex: -1 }, grid), {
    label: "Confusion matrix",
    count: errors.length,
    columns: answers.length,
    first: errors.indexOf(Math.max(...errors)),
    cursor,
    locate: (event) => event.target.dataset.index,
    show(index) {
      const [row, column] = [Math.floor(index / answers.length), index % answers.length];
      const count = counts[row][column];
      cells[row][column].append(cursor);
      const { name, texts } = languages[row];
      return (
        `${name} answered as ${nameOf(answers[column])}: ` +
        `${counted(count, "text")}, ${percent(count / texts)}`
      );
    },
  });
}
