// Fields that collect languages, by tag or by name.
import { byId, html } from "../draw/dom.js";
import { counted } from "../draw/format.js";
import { learnNames, nameOf } from "../draw/languages.js";
import { ask } from "./api.js";
import { combobox } from "./combobox.js";

const SEPARATOR = /[,;、،/|+]| and | or | & /;
const TAG = /^[a-z]{2,3}([-_][a-z0-9]+)+$/i;
const LONGEST_CODE = 3;
const MOST_NAMED = 4;

/**
 * Runs the field `#id`, with its choices in `#ids` and its objections in `#id-note`.
 * Gives {tags, set}: the chosen tags, and a function that replaces them with those of "en,fr".
 */
export function languagePicker(id, find, prompt, onChange) {
  const [field, note] = [byId(id), byId(`${id}-note`)];
  const chosen = new Set();
  const parts = (text) => text.split(SEPARATOR).map((part) => part.trim());
  const search = () => find(parts(field.value).at(-1));
  const list = combobox(field, { search, label, pick: apply });

  /** Takes what is clear, and leaves the rest in the field. `picked` stands for the last part. */
  async function take(text, picked) {
    const typed = parts(text).slice(0, picked ? -1 : undefined);
    list.close();
    field.value = "";
    const meanings = await Promise.all(typed.filter(Boolean).map((part) => meaning(part, find)));
    for (const { tags = [] } of [...meanings, picked ?? {}]) tags.forEach((tag) => chosen.add(tag));
    const unclear = meanings.filter(({ objection }) => objection);
    field.value = [...unclear.map(({ part }) => part), field.value].filter(Boolean).join(", ");
    object(unclear.map(({ objection }) => objection).join(" "));
    draw();
  }

  async function apply(picked) {
    const before = chosen.size;
    await take(field.value, picked);
    if (chosen.size > before) onChange();
  }

  function object(message) {
    if (note.textContent !== message) note.textContent = message;
    note.hidden = !message;
    field.ariaInvalid = !note.hidden;
  }

  function chip(tag) {
    const remove = () => {
      chosen.delete(tag);
      draw();
      onChange();
      field.focus();
    };
    const attributes = { type: "button", class: "chosen", "aria-label": `Remove ${nameOf(tag)}` };
    return html("button", { ...attributes, "data-tag": tag, onclick: remove }, `${nameOf(tag)} ×`);
  }

  /** A chip that stays is not drawn again, since focus may just have gone to it. */
  function draw() {
    const chips = [...byId(`${id}s`).children];
    for (const old of chips) if (!chosen.has(old.dataset.tag)) old.remove();
    const added = [...chosen].filter((tag) => !chips.some((old) => old.dataset.tag === tag));
    byId(`${id}s`).append(...added.map(chip));
    field.placeholder = chosen.size ? "add another" : prompt;
  }

  field.addEventListener("input", () => object(""));
  field.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) apply(list.marked());
  });
  // Leaving for another window is not finishing.
  field.addEventListener("blur", () => document.activeElement !== field && apply(list.marked()));
  return {
    tags: () => [...chosen],
    set(tags) {
      chosen.clear();
      return take(tags);
    },
  };
}

function label({ name, tags, covers }) {
  const members = tags.length === 1 && covers.length > 0;
  const remark = [tags.join(", "), members && `, covers ${counted(covers.length, "member")}`];
  return [html("span", {}, name), " ", html("small", {}, remark)];
}

/** {tags} for a name, a code, several with spaces between, or any tag that the server reads. */
async function meaning(part, find) {
  const { matches, meant, isExact } = find(part);
  if (isExact && meant) return meant;
  const listed = !meant && spacedList(part.split(/\s+/), find);
  if (listed) return { tags: listed };
  if (TAG.test(part)) {
    try {
      const { tag, name } = await ask(`languages/${part}`);
      learnNames({ [tag]: name });
      return { tags: [tag] };
    } catch (error) {
      if (error.isTemporary) return { part, objection: `“${part}” needs the server: try again.` };
    }
  }
  return meant ?? { part, objection: `“${part}” is not applied: ${doubt(matches)}` };
}

/** All codes or all names: in "no French", the little word is a code only by chance. */
function spacedList(words, find) {
  const found = words.map(find);
  if (!found.every(({ isExact, meant }) => isExact && meant)) return undefined;
  const areCodes = words.map((word) => word.length <= LONGEST_CODE || TAG.test(word));
  return new Set(areCodes).size === 1 ? found.flatMap(({ meant }) => meant.tags) : undefined;
}

function doubt(matches) {
  if (!matches.length) return "this model has no such language.";
  const names = matches.slice(0, MOST_NAMED).map(({ name }) => name);
  if (matches.length > MOST_NAMED) names.push(`one of ${matches.length - MOST_NAMED} more`);
  return `did you mean ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names)}?`;
}
