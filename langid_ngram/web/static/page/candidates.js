import { byId, html } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { nameOf } from "../draw/languages.js";
import { showProblem } from "./api.js";

/** Gives a function that returns the chosen languages, or null for the server's own choice. */
export function candidatePicker(known, onChange) {
  const field = byId("candidate");
  const chosen = new Set();
  const entryOf = (code) => `${nameOf(code)} (${code})`;

  function find(typed) {
    const isNamed = (name) => name.toLowerCase() === typed.toLowerCase();
    const exact = known.full.find((code) => [code, nameOf(code), entryOf(code)].some(isNamed));
    const begun = known.full.filter((code) => isNamed(nameOf(code).slice(0, typed.length)));
    return exact ?? (begun.length === 1 ? begun[0] : undefined);
  }

  function add() {
    const typed = field.value
      .split(",")
      .map((part) => part.trim())
      .filter(Boolean);
    const unknown = typed.find((part) => !find(part));
    if (unknown)
      return showProblem(`“${unknown}” is not a language of this model: pick one from the list.`);
    for (const part of typed) chosen.add(find(part));
    field.value = "";
    draw();
    onChange();
  }

  function chip(code) {
    const remove = () => {
      chosen.delete(code);
      draw();
      onChange();
      field.focus();
    };
    const attributes = { type: "button", class: "chosen", "aria-label": `Remove ${nameOf(code)}` };
    return html("button", { ...attributes, onclick: remove }, `${nameOf(code)} ×`);
  }

  function draw() {
    byId("candidates").replaceChildren(...[...chosen].map(chip));
    const all = counted((known.candidates ?? known.full).length, "language");
    field.placeholder = chosen.size ? "add another" : `all ${all}, or pick some`;
  }

  const entries = known.full.map(entryOf).sort();
  byId("known-languages").append(...entries.map((value) => html("option", { value })));
  field.addEventListener("input", () => entries.includes(field.value) && add());
  field.addEventListener("keydown", (event) => event.key === "Enter" && add());
  draw();
  return () => (chosen.size ? [...chosen] : null);
}
