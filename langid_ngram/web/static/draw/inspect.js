import { html } from "./dom.js";

/**
 * Lets a pointer or the arrow keys read a chart of `count` values, in rows of `columns`.
 * `locate(event)` gives the index under the pointer; `show(index)` marks it and describes it.
 */
export function inspectable(chart, { label, count, columns, first, mirrored, locate, show }) {
  const readout = html("p", { class: "readout" });
  const across = mirrored ? -1 : 1;
  const steps = { ArrowRight: across, ArrowLeft: -across, ArrowDown: columns, ArrowUp: -columns };
  Object.assign(steps, { Home: -count, End: count });
  let current;

  function go(index) {
    if (index === undefined || index === current) return;
    current = Math.max(0, Math.min(index, count - 1));
    readout.replaceChildren(html("span", {}, show(current)));
  }

  const point = (event) => go(locate(event));
  const frame = html(
    "div",
    {
      class: "inspectable",
      role: "application",
      tabindex: 0,
      "aria-label": `${label}. The arrow keys read its values.`,
      onpointermove: point,
      onpointerdown: point,
      // Only now, or a screen reader would speak at every key typed elsewhere.
      onfocus: () => (readout.ariaLive = "polite"),
      onkeydown(event) {
        if (!steps[event.key] || event.altKey) return;
        event.preventDefault();
        go(current + steps[event.key]);
      },
    },
    chart,
  );
  go(first);
  return html("figure", {}, frame, readout);
}
