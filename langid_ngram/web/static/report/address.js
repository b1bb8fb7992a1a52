// A report's choices live in its address, so that a reload or a link brings them back.
import { html } from "../draw/dom.js";

const choices = new URLSearchParams(location.hash.slice(1));

/** What the address says of `name`. If `allowed` is given and lacks it, the first of those. */
export function recalled(name, allowed) {
  const value = choices.get(name) ?? "";
  return !allowed || allowed.includes(value) ? value : allowed[0];
}

/** The `usual` value is left out of the address. */
export function remember(name, value, usual = "") {
  const before = choices.toString();
  if (String(value) === String(usual)) choices.delete(name);
  else choices.set(name, value);
  if (choices.toString() === before) return;
  history.replaceState(null, "", `#${choices.toString().replaceAll("%2C", ",")}`);
}

/** A labelled list of [value, text], whose choice is remembered as `name`. */
export function rememberedList(name, label, options, onChange) {
  const values = options.map(([value]) => value);
  const list = html(
    "select",
    { "aria-label": label },
    options.map(([value, text]) => html("option", { value }, text)),
  );
  list.value = recalled(name, values);
  list.addEventListener("change", () => {
    remember(name, list.value, values[0]);
    onChange();
  });
  return { element: html("label", {}, label, list), field: list };
}

/** A search box, whose text is remembered as `name`. It ignores case and accents. */
export function rememberedSearch(name, label, onChange) {
  const box = html("input", { type: "search", dir: "auto", value: recalled(name) });
  let wanted = searchable(box.value.trim());
  box.addEventListener("input", () => {
    wanted = searchable(box.value.trim());
    remember(name, box.value);
    onChange();
  });
  const finds = (text) => !wanted || searchable(text).includes(wanted);
  return { element: html("label", {}, label, box), finds };
}

function searchable(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

// An address that is pasted or followed in the same tab does not load the page by itself.
addEventListener("hashchange", () => location.reload());
