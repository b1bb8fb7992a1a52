import { byId, html } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { learnNames, nameOf } from "../draw/languages.js";
import { ask, showProblem } from "./api.js";

const TAG = /^[a-z]{2,3}([-_][a-z0-9]+)*$/i;

/** Gives a function that returns the chosen languages, or null for the server's own choice. */
export function candidatePicker(known, onChange) {
  const field = byId("candidate");
  const chosen = new Set();
  const entryOf = (code) => `${nameOf(code)} (${code})`;
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  /** A listed code, any tag that the server reads, a whole name, or the start of just one. */
  async function find(typed) {
    const wanted = folded(typed);
    const listed = known.full.find((code) => [code, folded(entryOf(code))].includes(wanted));
    if (listed) return listed;
    const tagged = TAG.test(typed) && (await ask(`languages/${typed}`).catch(() => undefined));
    if (tagged) {
      learnNames({ [tagged.tag]: tagged.name });
      return tagged.tag;
    }
    const begun = known.full.filter((code) => folded(nameOf(code)).startsWith(wanted));
    const exact = begun.find((code) => folded(nameOf(code)) === wanted);
    return exact ?? (begun.length === 1 ? begun[0] : undefined);
  }

  async function add() {
    const typed = field.value
      .split(",")
      .map((part) => part.trim())
      .filter(Boolean);
    const found = await Promise.all(typed.map(find));
    const unknown = typed.find((part, place) => !found[place]);
    if (unknown)
      return showProblem(`“${unknown}” is not a language of this model: pick one from the list.`);
    for (const tag of found) chosen.add(tag);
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
