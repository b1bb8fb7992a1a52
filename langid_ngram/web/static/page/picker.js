// Fields that collect languages, by tag or by name.
import { byId, html } from "../draw/dom.js";
import { learnNames, nameOf } from "../draw/languages.js";
import { ask, showProblem } from "./api.js";

const TAG = /^[a-z]{2,3}([-_][a-z0-9]+)*$/i;
const MOST_OFFERED = 5;

const entryOf = (code) => `${nameOf(code)} (${code})`;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Fills the list that every picker offers. */
export function listLanguages(codes) {
  const entries = codes.map(entryOf).sort(new Intl.Collator("en").compare);
  byId("known-languages").append(...entries.map((value) => html("option", { value })));
}

/**
 * Runs the field `#id`, whose choices are shown in `#ids`.
 * Gives a function that returns the chosen tags, or null for none.
 */
export function languagePicker(id, codes, prompt, onChange) {
  const field = byId(id);
  const chosen = new Set();
  const entries = new Set(codes.map(entryOf));

  async function add() {
    const typed = field.value
      .split(",")
      .map((part) => part.trim())
      .filter(Boolean);
    const found = await Promise.all(typed.map((part) => meanings(part, codes)));
    const unclear = found.findIndex((tags) => tags.length !== 1);
    if (unclear >= 0) return showProblem(objection(typed[unclear], found[unclear]));
    for (const [tag] of found) chosen.add(tag);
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
    byId(`${id}s`).replaceChildren(...[...chosen].map(chip));
    field.placeholder = chosen.size ? "add another" : prompt;
  }

  field.addEventListener("input", () => entries.has(field.value) && add());
  field.addEventListener("keydown", (event) => event.key === "Enter" && add());
  draw();
  return () => (chosen.size ? [...chosen] : null);
}

/** The tags that it may mean: as a code, any tag that the server reads, or all or part of a name. */
async function meanings(typed, codes) {
  const wanted = folded(typed);
  // A short name is often another language's code: Ga is spoken in Ghana, and `ga` is Irish.
  const listed =
    codes.find((code) => nameOf(code) === typed) ??
    codes.find((code) => [code, folded(entryOf(code))].includes(wanted));
  if (listed) return [listed];
  const tagged = TAG.test(typed) && (await ask(`languages/${typed}`).catch(() => undefined));
  if (tagged) {
    learnNames({ [tagged.tag]: tagged.name });
    return [tagged.tag];
  }
  const tests = [
    (name) => name === wanted,
    (name) => name.startsWith(wanted),
    (name) => name.includes(` ${wanted}`),
  ];
  const matches = tests.map((test) => codes.filter((code) => test(folded(nameOf(code)))));
  return matches.find((found) => found.length) ?? [];
}

function objection(typed, tags) {
  if (!tags.length) return `“${typed}” is not a language of this model: pick one from the list.`;
  const names = tags.slice(0, MOST_OFFERED).map(nameOf);
  if (tags.length > MOST_OFFERED) names.push(`${tags.length - MOST_OFFERED} more`);
  const either = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
  return `“${typed}” could be ${either}: pick one from the list.`;
}
