import { card, html } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { disagrees, languageCounts, languageShares, sentenceList } from "../draw/sentences.js";
import { traceCards } from "../draw/trace.js";
import { recalled, remember, rememberedList, rememberedSearch } from "./address.js";
import { readReport } from "./data.js";
import { pager } from "./pages.js";

const ROWS_A_PAGE = 100;
const KINDS = {
  all: ["All sentences", () => true],
  disagreements: ["Disagreements", disagrees],
  doubts: ["Doubtful verdicts", (row) => row.notes.length > 0],
  outside: ["Outside the candidates", (row) => row.outside_candidates],
};
const [facts, ...rows] = readReport();
if (rows[0].sketch && !location.hash) remember("sentence", 1);
// The numbers of the open sentences. The last to be opened is where a reload returns.
const opened = new Set(recalled("sentence").split(",").filter(Boolean).map(Number));
const addressed = [...opened].at(-1);
const settings = {
  model: recalled("chart"),
  onChange: () => remember("chart", settings.model, "full"),
};

function setOpen(number, isOpen) {
  if (isOpen === opened.has(number)) return;
  if (isOpen) opened.add(number);
  else opened.delete(number);
  // Even if none is open, since an address with no choices opens the first.
  remember("sentence", [...opened].join(","), null);
}

function drawPage(shown) {
  for (const number of opened) if (!shown.includes(rows[number - 1])) setOpen(number, false);
  return sentenceList(shown, withTrace);
}

function withTrace(row, cells) {
  const { number } = row;
  const link = (text) => html("a", { class: "note", href: `#sentence=${number}` }, text);
  const id = `sentence-${number}`;
  if (!row.sketch) {
    const kind = opened.has(number) ? "row addressed" : "row";
    return html("div", { id, class: kind }, link(number), cells.slice(1));
  }
  const details = html(
    "details",
    { id, open: opened.has(number) },
    html("summary", { class: "row" }, cells),
  );
  const draw = () => {
    if (!details.open || details.children.length > 1) return;
    const cards = html("div", { class: "trace" }, Object.values(traceCards(row.sketch, settings)));
    details.append(cards, html("p", { class: "address" }, link(`Link to sentence ${number}`)));
  };
  details.addEventListener("toggle", () => {
    draw();
    setOpen(number, details.open);
  });
  draw(); // Now, so that the addressed sentence does not move once it is in view.
  return details;
}

function sentences() {
  const pages = pager("page", ROWS_A_PAGE, "Sentences", drawPage);
  const refresh = () => pages.show(matching());
  const withCount = (text, count) => `${text} (${count.toLocaleString("en")})`;
  const kinds = Object.entries(KINDS).map(([value, [text, holds]]) => [
    value,
    withCount(text, rows.filter(holds).length),
  ]);
  const languages = languageCounts(rows).map(([code, n]) => [code, withCount(nameOf(code), n)]);
  const kind = rememberedList("show", "Show", kinds, refresh);
  const language = rememberedList("language", "Language", [["", "Any"], ...languages], refresh);
  const search = rememberedSearch("search", "Search the sentences", refresh);

  function matching() {
    const [code, holds] = [language.field.value, KINDS[kind.field.value][1]];
    return rows.filter(
      (row) => holds(row) && (!code || row.full === code) && search.finds(row.sentence),
    );
  }

  const first = matching();
  const index = first.findIndex((row) => row.number === addressed);
  pages.show(first, index);
  const invitation = rows[0].sketch ? "Open a sentence to see its trace. " : "";
  const filters = html("div", { class: "filters" }, kind.element, language.element, search.element);
  return card("Sentences", `${invitation}${facts.candidates_note}.`, filters, pages.element);
}

const disagreements = counted(rows.filter(disagrees).length, "sentence");
const caption = `By the full model's verdict. The models disagree on ${disagreements}.`;
document
  .querySelector("main")
  .append(card(counted(rows.length, "sentence"), caption, languageShares(rows)), sentences());
const target = document.getElementById(`sentence-${addressed}`);
if (target && addressed > 1) {
  history.scrollRestoration = "manual";
  target.scrollIntoView();
}
