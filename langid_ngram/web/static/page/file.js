import { byId, card, html } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { languageShares, sentenceList } from "../draw/sentences.js";
import { ask, newestOnly } from "./api.js";
import { downloadButtons } from "./download.js";

const MOST_BYTES = 10_000_000;

/** Classifies a file that is chosen or dropped. Gives a function that classifies it again. */
export function fileClassifier(options, onPick) {
  const show = newestOnly((results) => byId("file-results").replaceChildren(results));
  let current;

  async function classify(file) {
    try {
      const { results } = await ask("classify", { text: await read(file), ...options() });
      return draw(file.name, results);
    } catch (error) {
      if (file === current) current = undefined;
      byId("file-results").replaceChildren();
      throw new Error(`${file.name}: ${error.message}`);
    }
  }

  function draw(name, rows) {
    const pickable = (row, cells) =>
      html("button", { type: "button", class: "row", onclick: () => onPick(row.sentence) }, cells);
    const close = html("button", { type: "button", onclick: () => open(undefined) }, "Close");
    const letters = rows[0].letter_candidates.map(nameOf).join(", ") || "none";
    return card(
      html("bdi", {}, name),
      "",
      html("div", { class: "controls" }, downloadButtons(name, rows), close),
      html(
        "p",
        { class: "note" },
        `${counted(rows.length, "sentence")}. Pick one to see its trace. `,
        `The letter models' candidates: ${letters}.`,
      ),
      languageShares(rows),
      html("div", { class: "listing" }, sentenceList(rows, pickable)),
    );
  }

  function open(file) {
    current = file;
    if (file)
      byId("file-results").replaceChildren(card(html("bdi", {}, file.name), "Classifying…"));
    show(file ? classify(file) : "");
  }

  byId("choose-file").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) open(target.files[0]);
    target.value = "";
  });
  onDrop(open);
  return () => current && open(current);
}

async function read(file) {
  if (file.size > MOST_BYTES)
    throw new Error("it is over 10 MB: use `langid-ngram classify --no-traces`");
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      "it is not UTF-8 text: save it as UTF-8, or use `langid-ngram classify --encoding`",
    );
  }
}

function onDrop(open) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      location.hash = "identify";
      open(event.dataTransfer.files[0]);
    });
  }
}
