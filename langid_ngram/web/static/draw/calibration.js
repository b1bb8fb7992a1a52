import { svg } from "./dom.js";
import { counted, percent } from "./format.js";
import { inspectable } from "./inspect.js";

const [LEFT, TOP, SIDE] = [52, 14, 260];
const x = (share) => LEFT + SIDE * share;
const y = (share) => TOP + SIDE * (1 - share);

/** Confidence against accuracy. A bin is [low, high, texts, confidence, accuracy]. */
export function calibrationPlot(bins) {
  const sizes = bins.map(([, , texts]) => texts);
  const most = Math.max(...sizes);
  const grid = [0, 0.25, 0.5, 0.75, 1].map((level) => [
    svg("line", { class: "rule", x1: x(0), x2: x(1), y1: y(level), y2: y(level) }),
    svg("line", { class: "rule", x1: x(level), x2: x(level), y1: y(0), y2: y(1) }),
    svg("text", { class: "end centred", x: LEFT - 6, y: y(level) }, percent(level, 0)),
    svg("text", { class: "middle", x: x(level), y: y(0) + 16 }, percent(level, 0)),
  ]);
  const places = bins.map(([, , , confidence, accuracy]) => [x(confidence), y(accuracy)]);
  const dots = places.map(([cx, cy], index) =>
    svg("circle", {
      class: "mark",
      cx,
      cy,
      r: 3 + 7 * Math.sqrt(sizes[index] / most),
      "data-index": index,
    }),
  );
  const picture = svg(
    "svg",
    { class: "calibration colour-0", viewBox: `0 0 ${x(1) + 20} ${y(0) + 38}` },
    grid,
    svg("line", { class: "ideal", x1: x(0), y1: y(0), x2: x(1), y2: y(1) }),
    svg("text", { class: "middle", x: x(0.5), y: y(0) + 34 }, "confidence given"),
    svg(
      "text",
      { class: "middle", transform: `translate(10 ${y(0.5)}) rotate(-90)` },
      "share right",
    ),
    svg("polyline", { points: places.join(" ") }),
    dots,
  );
  return inspectable(picture, {
    label: "Calibration plot",
    count: bins.length,
    first: sizes.indexOf(most),
    locate: (event) => event.target.dataset.index,
    show(chosen) {
      dots.forEach((dot, index) => dot.classList.toggle("current", index === chosen));
      const [, , texts, confidence, accuracy] = bins[chosen];
      return `${counted(texts, "text")}: ${percent(confidence)} sure, ${percent(accuracy)} right`;
    },
  });
}
