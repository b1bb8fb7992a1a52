import { html } from "./dom.js";
import { percent, ticks } from "./format.js";
import { inspectable } from "./inspect.js";

/** Shares side by side, a group for each label. A series is {name, colour, shares}. */
export function columns(title, labels, series) {
  const heights = labels.map((_, index) => Math.max(...series.map((s) => s.shares[index] ?? 0)));
  const tallest = Math.max(...heights);
  const levels = ticks(0, tallest);
  const height = (share) => `${(100 * share) / levels.at(-1)}%`;
  // Each series has a fill pattern as well as a colour.
  const paint = (place) => `fill-${place} ${series[place].colour}`;

  const groups = labels.map((label, index) =>
    html(
      "div",
      { class: "group", "data-index": index },
      series.map(({ shares }, place) =>
        html("i", { class: paint(place), style: { height: height(shares[index] ?? 0) } }),
      ),
      html("span", {}, label),
    ),
  );
  const rules = levels.map((level) =>
    html(
      "div",
      { class: "rule", style: { bottom: height(level) } },
      html("span", {}, percent(level, 0)),
    ),
  );
  const legend = series.map(({ name }, place) =>
    html("li", {}, html("i", { class: paint(place) }), html("bdi", {}, name)),
  );
  const chart = inspectable(html("div", { class: "columns" }, rules, groups), {
    label: title,
    count: labels.length,
    first: heights.indexOf(tallest),
    locate: (event) => event.target.closest(".group")?.dataset.index,
    show(chosen) {
      groups.forEach((group, index) => group.classList.toggle("current", index === chosen));
      const scored = series.filter(({ shares }) => shares[chosen] !== undefined);
      const values = scored.map(({ name, shares }) => `${name} ${percent(shares[chosen])}`);
      return [html("b", {}, labels[chosen]), " ", values.join(" · ")];
    },
  });
  return [html("ul", { class: "legend" }, legend), chart];
}
