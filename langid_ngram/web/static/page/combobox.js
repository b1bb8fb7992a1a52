// The list of matches under a text field, after the ARIA pattern of that name.
import { html } from "../draw/dom.js";

const MOST_LISTED = 60;

/**
 * `search()` gives {matches, meant}, of which `meant` is marked at first. `label(match)` draws one,
 * and `pick(match)` is called for a click. Gives {marked, close}.
 */
export function combobox(field, { search, label, pick }) {
  const id = `${field.id}-matches`;
  const list = html("ul", { id, class: "matches", role: "listbox", "aria-label": "Matches" });
  let listed = [];
  let place = -1;

  function draw(matches, meant) {
    listed = matches.slice(0, MOST_LISTED);
    const option = (match, index) =>
      html(
        "li",
        { id: `${id}-${index}`, role: "option", onclick: () => pick(match) },
        label(match),
      );
    list.replaceChildren(...listed.map(option));
    const left = (matches.length - listed.length).toLocaleString("en");
    if (matches.length > listed.length)
      list.append(
        html("li", { class: "note", role: "none" }, `and ${left} more: type to find them`),
      );
    list.hidden = !listed.length;
    list.scrollTop = 0;
    field.ariaExpanded = !list.hidden;
    mark(listed.indexOf(meant));
  }

  function mark(index) {
    place = index;
    listed.forEach((_, each) => (list.children[each].ariaSelected = each === place));
    field.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
    list.children[place]?.scrollIntoView({ block: "nearest" });
  }

  function open() {
    const { matches, meant } = search();
    draw(matches, meant);
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    if (!step || event.isComposing) return;
    event.preventDefault();
    if (list.hidden) open();
    else mark(Math.max(0, Math.min(place + step, listed.length - 1)));
  }

  const close = () => draw([]);
  list.tabIndex = -1; // Firefox would stop at it, since it scrolls.
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps focus.
  field.addEventListener("input", open);
  field.addEventListener("click", open);
  field.addEventListener("keydown", onKey);
  Object.assign(field, { role: "combobox", ariaAutoComplete: "list" });
  field.setAttribute("aria-controls", id);
  field.after(list);
  close();
  return { marked: () => listed[place], close };
}
