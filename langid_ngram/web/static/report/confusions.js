// Which languages a model takes for which: a few at a time, since hundreds could not be read.
import { card, html, note, scroller, table } from "../draw/dom.js";
import { percent } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { rememberedList } from "./address.js";
import { confusionGrid } from "./confusiongrid.js";
import { pager } from "./pages.js";
import { confusionsOf, languagesOf } from "./scores.js";

const ROWS_A_PAGE = 20;
const WORST_CONFUSIONS = 10;
const CAPTION =
  "A row is the true language, and a column the answer, so the diagonal is right. The languages " +
  "with the most errors come first, each beside the one that it is most confused with.";

/** Gives the card, and a function that turns it to the full model's errors in one language. */
export function confusionsCard(results) {
  const models = results.map(({ model }) => [model, model]).reverse();
  const names = languagesOf(results.at(-1)).map(({ code, name }) => [code, name]);
  names.sort((a, b) => a[1].localeCompare(b[1]));
  const model = rememberedList("model", "Model", models, refresh);
  const around = rememberedList("language", "Language", [["", "All"], ...names], refresh);
  const worst = html("div");
  let confusions;
  const pages = pager("matrix", ROWS_A_PAGE, "Languages", (rows) => confusionGrid(rows, confusions));

  function refresh() {
    const result = results.find((one) => one.model === model.field.value);
    const code = around.field.value;
    confusions = confusionsOf(result);
    const chosen = confusions.filter((one) => !code || [one.language, one.answer].includes(code));
    const languages = new Map(languagesOf(result).map((one) => [one.code, one]));
    const order = code ? [code, ...chosen.flatMap(pair)] : byErrors(languages, confusions);
    const isScored = !code || languages.has(code);
    const rows = [...new Set(isScored ? order : [])].map((one) => languages.get(one));
    pages.show(rows.filter(Boolean));
    const unscored = note(`The ${result.model} model was not scored on ${nameOf(code)}.`);
    worst.replaceChildren(isScored ? worstConfusions(chosen) : unscored);
  }

  refresh();
  const filters = html("div", { class: "filters" }, model.element, around.element);
  const element = card("Confusion matrix", CAPTION, filters, pages.element, worst);
  element.classList.add("confusions");

  function turnTo(code) {
    [model.field.value, around.field.value] = ["full", code];
    for (const { field } of [model, around]) field.dispatchEvent(new Event("change"));
    around.field.focus({ preventScroll: true });
    element.scrollIntoView();
  }

  return { element, turnTo };
}

function pair({ language, answer }) {
  return [language, answer];
}

/** Codes, with repeats: each language is followed by the other one of its commonest confusion. */
function byErrors(languages, confusions) {
  const partners = new Map();
  for (const { language, answer } of confusions.toReversed()) {
    if (languages.has(answer)) partners.set(language, answer).set(answer, language);
  }
  const worstFirst = [...languages.values()].sort((a, b) => b.errors - a.errors);
  return worstFirst.flatMap(({ code }) => [code, partners.get(code)]);
}

function worstConfusions(confusions) {
  if (!confusions.length) return note("There were no errors.");
  const rows = confusions
    .slice(0, WORST_CONFUSIONS)
    .map(({ language, answer, texts, share }) => [
      nameOf(language),
      nameOf(answer),
      texts.toLocaleString("en"),
      percent(share),
    ]);
  const headings = [["Language"], ["Taken for"], ["Texts", "number"], ["Of them", "number"]];
  const title = "Commonest errors";
  return html("div", {}, html("h3", {}, title), scroller(title, table(headings, rows)));
}
