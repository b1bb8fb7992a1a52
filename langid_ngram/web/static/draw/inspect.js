import { html } from "./dom.js";

const TIP_GAP = 6;

/**
 * Lets a pointer or the arrow keys read a chart of `count` values, in rows of `columns`.
 * `locate(event)` gives the index under the pointer; `show(index)` marks it and describes it.
 * The description is under the chart, and also beside the `cursor` of a chart that gives one.
 */
export function inspectable(
  chart,
  { label, count, columns, first, mirrored, cursor, locate, show },
) {
  const readout = html("p", { class: "readout" });
  const tip = html("div", { class: "tip", hidden: "", "aria-hidden": true });
  const across = mirrored ? -1 : 1;
  let current;

  function go(index) {
    if (index === undefined || +index === current) return;
    current = +index;
    readout.replaceChildren(html("span", {}, show(current)));
  }

  function showTip() {
    if (!cursor) return;
    tip.replaceChildren(readout.firstChild.cloneNode(true));
    tip.hidden = false;
    const [cell, box] = [cursor, frame].map((element) => element.getBoundingClientRect());
    const [width, height] = [tip.offsetWidth, tip.offsetHeight];
    const farthest = document.documentElement.clientWidth - width - TIP_GAP;
    const left = Math.max(Math.min((cell.left + cell.right - width) / 2, farthest), TIP_GAP);
    const above = cell.top - height - TIP_GAP;
    tip.style.left = `${left - box.left}px`;
    tip.style.top = `${(above < 0 ? cell.bottom + TIP_GAP : above) - box.top}px`;
  }

  function point(event) {
    const index = locate(event);
    go(index);
    if (index === undefined) tip.hidden = true;
    else showTip();
  }

  function follow() {
    (cursor ?? readout).scrollIntoView({ block: "nearest", inline: "nearest" });
    showTip();
  }

  function onKey(event) {
    const targets = {
      ArrowRight: current + across,
      ArrowLeft: current - across,
      ArrowDown: current + columns,
      ArrowUp: current - columns,
      Home: 0,
      End: count - 1,
    };
    const target = targets[event.key];
    if (event.key === "Escape") tip.hidden = true;
    if (!Number.isInteger(target) || event.altKey) return;
    event.preventDefault();
    if (target >= 0 && target < count) go(target);
    follow();
  }

  const frame = html(
    "div",
    {
      class: "inspectable",
      role: "application",
      tabindex: 0,
      "aria-label": `${label}. The arrow keys read its values.`,
      onpointermove: point,
      onpointerdown: point,
      // A finger leaves as soon as it is lifted, and its reading must stay.
      onpointerleave: ({ pointerType }) => (tip.hidden ||= pointerType !== "touch"),
      onfocus() {
        // Only now, or a screen reader would speak at every key typed elsewhere.
        readout.ariaLive = "polite";
        requestAnimationFrame(() => frame.matches(":focus-visible") && follow());
      },
      onfocusout: () => (tip.hidden = true),
      onkeydown: onKey,
    },
    chart,
    cursor && tip,
  );
  go(Math.max(first, 0));
  return html("figure", {}, frame, readout);
}
