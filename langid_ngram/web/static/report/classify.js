import { card, html } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { languageShares, sentenceList } from "../draw/sentences.js";
import { traceCards } from "../draw/trace.js";
import { readReport } from "./data.js";

const [facts, ...rows] = readReport();

function withTrace(row, cells) {
  if (!row.sketch) return html("div", { class: "row" }, cells);
  const details = html(
    "details",
    { open: row.number === 1 },
    html("summary", { class: "row" }, cells),
  );
  const draw = () => html("div", { class: "trace" }, Object.values(traceCards(row.sketch)));
  details.addEventListener("toggle", () => details.append(draw()), { once: true });
  return details;
}

const invitation = rows[0].sketch ? "Open a sentence to see its trace. " : "";
document
  .querySelector("main")
  .append(
    card(counted(rows.length, "sentence"), "By the full model's verdict.", languageShares(rows)),
    card("Sentences", `${invitation}${facts.candidates_note}.`, sentenceList(rows, withTrace)),
  );
