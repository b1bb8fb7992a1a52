// The chart of each language's running score along the text.
import { textAxis } from "./axis.js";
import { directionOf, inShownOrder } from "./direction.js";
import { html, note, svg } from "./dom.js";
import { fixed, ticks } from "./format.js";
import { inspectable } from "./inspect.js";
import { nameOf } from "./languages.js";

const HEIGHT = 250;
const TOP = 10;
const BOTTOM = HEIGHT - 30;
const AXIS_WIDTH = 38;
const LABEL_HEIGHT = 15;
const LONGEST_LABEL = 20;
const NARROWEST_WITH_LABELS = 520;
const DASHES = ["none", "8 4", "2 4", "10 4 2 4", "4 3"];
const REORDERED =
  "The words are added up in the order in which the text shows them, " +
  "so a stretch that is written the other way is added from its last word.";

/** The chart, and what goes with it. */
export function race(sketch, curve, colourOf) {
  const { model, languages } = curve;
  const shown = inShownOrder(sketch, curve);
  const { characters, offsets, scores } = shown;
  const mirrored = directionOf(sketch.text) === "rtl";
  // The scores all fall or rise together, and their lines would lie on one another.
  const heights = languages.length > 1 ? scores.map(aboveMean) : scores;
  const [low, high] = [Math.min(0, ...heights.flat()), Math.max(0.1, ...heights.flat())];
  const levels = ticks(low, high, 5).filter((level) => low <= level && level <= high);
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - low)) / (high - low);
  let x;
  let current;

  const cursor = svg("g", { class: "cursor" });
  const picture = svg("svg", { class: "race", height: HEIGHT });
  const key = legend(languages, colourOf);
  const frame = html("div", {}, picture);
  new ResizeObserver(() => frame.clientWidth && draw(frame.clientWidth)).observe(frame);

  function draw(width) {
    const names = languages.map(nameOf);
    // Where the names have no room beside their lines, the legend has them.
    key.hidden = width >= NARROWEST_WITH_LABELS && names.every((n) => n.length <= LONGEST_LABEL);
    const labels = key.hidden ? names : names.map(() => "");
    const room = width - AXIS_WIDTH - 14 - 7.4 * Math.max(...labels.map((label) => label.length));
    const flip = (position) => (mirrored ? width - position : position);
    const [before, after] = mirrored ? ["start", "end"] : ["end", "start"];
    x = (offset) => flip(AXIS_WIDTH + (room * offset) / characters.length);
    const [left, right] = [x(0), x(characters.length)];

    const grid = levels.flatMap((level) => [
      svg("line", {
        class: level ? "rule" : "rule zero",
        x1: left,
        x2: right,
        y1: y(level),
        y2: y(level),
      }),
      svg(
        "text",
        { class: `${before} centred`, x: flip(AXIS_WIDTH - 6), y: y(level) },
        `${level}`.replace("-", "−"),
      ),
    ]);
    const labelHeights = spreadOut(heights.at(-1).map(y));
    const lines = languages.map((code, place) =>
      svg(
        "g",
        { class: `series ${colourOf(code)}`, "data-language": code },
        svg("polyline", {
          points: offsets
            .map((offset, index) => `${x(offset)},${y(heights[index][place])}`)
            .join(" "),
          "stroke-dasharray": DASHES[place],
          "stroke-width": place ? 2 : 3,
        }),
        svg(
          "text",
          { class: `${after} centred`, x: flip(AXIS_WIDTH + room + 8), y: labelHeights[place] },
          labels[place],
        ),
      ),
    );
    picture.replaceChildren(
      ...grid,
      ...textAxis(shown, { x, top: BOTTOM + 7, width }, colourOf),
      ...lines.reverse(),
      cursor,
    );
    moveCursor();
  }

  function moveCursor() {
    const at = x(offsets[current]);
    const dots = languages.map((code, place) =>
      svg("circle", { class: colourOf(code), cx: at, cy: y(heights[current][place]), r: 4 }),
    );
    cursor.replaceChildren(svg("line", { x1: at, x2: at, y1: TOP, y2: BOTTOM }), ...dots.reverse());
  }

  const chart = inspectable(frame, {
    label: `Running scores of the ${model} model`,
    count: offsets.length,
    first: offsets.length - 1,
    mirrored,
    locate(event) {
      const pointer = event.clientX - frame.getBoundingClientRect().left;
      const distances = offsets.map((offset) => Math.abs(x(offset) - pointer));
      return distances.indexOf(Math.min(...distances));
    },
    show(index) {
      current = index;
      if (x) moveCursor();
      const end = offsets[index];
      const start = Math.max(end - 16, shown.seams.findLast((seam) => seam < end) ?? 0);
      const read = (start ? "…" : "") + characters.slice(start, end).join("");
      const values = languages.map(
        (code, place) => `${nameOf(code)} ${fixed(scores[index][place], 2)}`,
      );
      return [
        end ? ["After ", html("b", {}, html("bdi", {}, read))] : "At the start",
        " ",
        values.join(" · "),
      ];
    },
  });
  return [key, chart, ...(shown.seams.length ? [note(REORDERED)] : [])];
}

function aboveMean(scores) {
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  return scores.map((score) => score - mean);
}

/** Heights for labels, each as near its line as the others allow. */
function spreadOut(wanted) {
  const downward = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const placed = [];
  let above = -Infinity;
  downward.forEach((place, rank) => {
    above = Math.max(wanted[place], above + LABEL_HEIGHT);
    placed[place] = Math.min(above, BOTTOM - (wanted.length - 1 - rank) * LABEL_HEIGHT);
  });
  return placed;
}

function legend(languages, colourOf) {
  const key = (code, place) => {
    const line = svg("polyline", { points: "0,3 26,3", "stroke-dasharray": DASHES[place] });
    return html("li", {}, svg("svg", { class: `dash ${colourOf(code)}` }, line), nameOf(code));
  };
  return html("ul", { class: "legend" }, languages.map(key));
}
