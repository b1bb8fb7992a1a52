// The full model's figures for each language, in a table that can be sorted and searched.
import { card, html, scroller, table } from "../draw/dom.js";
import { percent } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { recalled, remember, rememberedSearch } from "./address.js";
import { pager } from "./pages.js";
import { confusionsOf, languagesOf } from "./scores.js";

const ROWS_A_PAGE = 20;
// Each column's heading, how its values are written, and the direction that puts the worst first.
const COLUMNS = {
  name: ["Language", String, 1],
  f1: ["F1", percent, 1],
  precision: ["Precision", percent, 1],
  recall: ["Recall", percent, 1],
  falsePositives: ["False positive rate", percent, -1],
  texts: ["Texts", (texts) => texts.toLocaleString("en"), -1],
};
const CAPTION =
  "Recall is the share of a language's texts that were found. Precision is the share of its " +
  "answers that were right, and F1 combines the two. The false positive rate is the share of " +
  "other texts that were taken for it. Choose a heading to sort, or a language to see its errors.";

/** `lacking` are the languages that the model could not answer. `onPick` is given a code. */
export function languageTable(full, lacking, onPick) {
  const languages = languagesOf(full);
  const usualError = new Map(
    confusionsOf(full)
      .toReversed()
      .map(({ language, answer }) => [language, answer]),
  );
  const keys = Object.keys(COLUMNS);
  let key = recalled("sort", ["f1", ...keys]);
  let isReversed = recalled("reverse") === "yes";
  const direction = () => COLUMNS[key][2] * (isReversed ? -1 : 1);

  function sortBy(chosen) {
    [key, isReversed] = [chosen, chosen === key && !isReversed];
    remember("sort", key, "f1");
    remember("reverse", isReversed ? "yes" : "");
    refresh();
    pages.element.querySelector("[aria-sort] button").focus();
  }

  function cells(language) {
    const { code, name } = language;
    const pick = html("button", { type: "button", onclick: () => onPick(code) }, name);
    const remarks = [name !== code && code, lacking.includes(code) && "not a candidate"];
    const remark = remarks.filter(Boolean).join(", ");
    return [
      [pick, " ", html("span", { class: "note" }, remark)],
      ...keys.slice(1).map((one) => COLUMNS[one][1](language[one])),
      usualError.has(code) && nameOf(usualError.get(code)),
    ];
  }

  function draw(shown) {
    const headings = keys.map((one) => [
      html("button", { type: "button", onclick: () => sortBy(one) }, COLUMNS[one][0]),
      one === "name" ? undefined : "number",
    ]);
    const drawn = table([...headings, ["Most often taken for"]], shown.map(cells));
    drawn.classList.add("by-language");
    const sorted = drawn.querySelectorAll("th")[keys.indexOf(key)];
    sorted.setAttribute("aria-sort", direction() > 0 ? "ascending" : "descending");
    return scroller("Figures by language", drawn);
  }

  function refresh() {
    const order = (a, b) => (key === "name" ? a.name.localeCompare(b.name) : a[key] - b[key]);
    const found = languages.filter(({ code, name }) => search.finds(`${name} ${code}`));
    // Those that could not be answered are all at 0%, and would bury the worst of the rest.
    const isLast = ({ code }) => key !== "name" && lacking.includes(code);
    found.sort((a, b) => isLast(a) - isLast(b) || direction() * order(a, b) || b.texts - a.texts);
    pages.show(found);
  }

  const pages = pager("page", ROWS_A_PAGE, "Languages", draw);
  const search = rememberedSearch("search", "Find a language", refresh);
  refresh();
  const filters = html("div", { class: "filters" }, search.element);
  const last = lacking.length ? " Languages that are not candidates come last." : "";
  return card("The full model by language", CAPTION + last, filters, pages.element);
}
