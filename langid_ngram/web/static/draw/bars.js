import { html } from "./dom.js";

/** Horizontal bars. Each is {label, share, text, colour}; a share of `whole` fills the track. */
export function bars(items, whole = 1) {
  const rows = items.map(({ label, share, text, colour }) =>
    html(
      "li",
      { class: colour },
      html("bdi", { class: "label" }, label),
      html(
        "span",
        { class: "track" },
        html("span", { style: { width: `${(100 * share) / whole}%` } }),
      ),
      html("span", { class: "value" }, text),
    ),
  );
  return html("ol", { class: "bars" }, rows);
}
