import { byId, card, html, note, reveal } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { languageShares, sentenceList } from "../draw/sentences.js";
import { downloadButtons } from "./download.js";
import { fileOptions } from "./file-options.js";

const MOST_BYTES = 10_000_000;
const BUSY = 503;

/** Classifies a file that is chosen or dropped. Gives a function that classifies it again. */
export function fileClassifier(options, onPick) {
  let current;

  function open(file, others = 0) {
    current?.cancel();
    current = fileCard(file, others, options, onPick, close);
    byId("file-results").replaceChildren(current.element);
    current.classify({ inView: true });
  }

  function close() {
    current.cancel();
    current = undefined;
    byId("file-results").replaceChildren();
    byId("choose-file").focus();
  }

  byId("choose-file").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) open(target.files[0]);
    target.value = "";
  });
  onDrop(open);
  return () => current?.classify({ inView: false });
}

/** Whatever the file gives, an error too, stays in its card until that is closed. */
function fileCard(file, others, options, onPick, onClose) {
  const reading = fileOptions(() => classify({ inView: true }));
  const downloads = html("span", { class: "inline" });
  const close = html("button", { type: "button", onclick: onClose }, "Close");
  const progress = html("p", { class: "note", role: "status" });
  const outcome = html("div", { class: "file-outcome" });
  const element = card(
    html("bdi", {}, file.name),
    "",
    html("div", { class: "controls" }, downloads, close),
    others > 0 && note(`Only the first of the ${others + 1} dropped files is read.`),
    progress,
    reading.elements,
    outcome,
  );
  element.tabIndex = -1;
  const hasProblem = () => outcome.querySelector("[role=alert]");
  let content;
  let running;

  async function classify({ inView }) {
    running?.abort();
    const { signal } = (running = new AbortController());
    progress.textContent = "Classifying…";
    downloads.replaceChildren();
    // An error stays meanwhile, but results are for other options.
    if (!hasProblem()) outcome.replaceChildren();
    if (inView) bringIntoView(element);
    const query = { name: file.name, ...reading.query(), ...options() };
    const answer = await (content ??= read(file))
      .then((bytes) => upload(bytes, query, signal))
      .catch(({ message }) => ({ detail: message }));
    if (signal.aborted) return;
    (answer.results ? showResults : showRefusal)(answer);
    close.textContent = hasProblem() ? "Dismiss" : "Close";
    if (inView && element.contains(document.activeElement)) bringIntoView(element);
  }

  function showResults({ results: rows, notes }) {
    const pickable = (row, cells) =>
      html("button", { type: "button", class: "row", onclick: () => onPick(row.sentence) }, cells);
    const letters = rows[0].letter_candidates.map(nameOf).join(", ") || "none";
    progress.textContent =
      `${counted(rows.length, "sentence")}. Pick one to see its trace. ` +
      `The letter models' candidates: ${letters}.`;
    downloads.replaceChildren(...downloadButtons(file.name, rows));
    outcome.replaceChildren(
      ...notes.map(note),
      languageShares(rows),
      html("div", { class: "listing" }, sentenceList(rows, pickable)),
    );
  }

  function showRefusal(refusal) {
    const { detail, mayPass } = refusal;
    progress.textContent = reading.learn(refusal);
    if (progress.textContent) return outcome.replaceChildren();
    const again = () => classify({ inView: true });
    const message = detail.includes(file.name) ? detail : `${file.name}: ${detail}`;
    outcome.replaceChildren(html("p", { class: "file-problem", role: "alert" }, message));
    if (mayPass)
      downloads.replaceChildren(html("button", { type: "button", onclick: again }, "Try again"));
  }

  return { element, classify, cancel: () => running?.abort() };
}

/** On a phone the card is a screen or two below the button that opened it. */
function bringIntoView(element) {
  if (!element.contains(document.activeElement)) element.focus({ preventScroll: true });
  reveal(element);
}

/** Once, since a browser will not read a file again that has been saved since. */
async function read(file) {
  if (file.size > MOST_BYTES)
    throw new Error("it is over 10 MB: use `langid-ngram classify --no-traces`");
  return file.arrayBuffer().catch(() => {
    throw new Error("it cannot be read: choose a file that you can open, and not a folder");
  });
}

/** The server's results, or its refusal. */
async function upload(body, query, signal) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  try {
    const response = await fetch(`classify/file?${given}`, { method: "POST", body, signal });
    return { ...(await response.json()), mayPass: response.status === BUSY };
  } catch {
    const detail = "the server does not answer. Is `langid-ngram serve` still running?";
    return { detail, mayPass: true };
  }
}

function onDrop(open) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      const [file, ...others] = event.dataTransfer.files;
      if (!file) return;
      const show = () => open(file, others.length);
      if (!byId("identify-view").hidden) return show();
      addEventListener("hashchange", show, { once: true });
      location.hash = "identify";
    });
  }
}
