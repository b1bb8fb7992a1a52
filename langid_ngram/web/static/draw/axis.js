// The axis along a text: its words if most have room, and otherwise a count of its characters.
import { svg } from "./dom.js";
import { counted, ticks } from "./format.js";

const LETTER_WIDTH = 6.6;
const OVERHANG = 30;
const LEAST_SHARE_OF_WORDS = 0.7;
const PIXELS_A_TICK = 130;

/** `x(offset)` is a character's place, in a picture of that `width`. The axis hangs from `top`. */
export function textAxis({ characters, words, spans }, { x, top, width }, colourOf) {
  const line = (kind, start, end) =>
    svg("line", { class: kind, x1: x(start), x2: x(end), y1: top, y2: top });
  const label = (kind, middle, text) =>
    svg("text", { class: `middle ${kind}`, x: middle, y: top + 16 }, text);

  const runs = characters.length * 2 < width ? words : [];
  const fitting = fittingWords(characters, runs, x, width);
  if (fitting.length > LEAST_SHARE_OF_WORDS * runs.length)
    return fitting.flatMap(({ start, end, middle, word }) => [
      line("stretch", start, end),
      label("word", middle, word),
    ]);

  const counts = ticks(0, characters.length, Math.max(width / PIXELS_A_TICK, 2)).filter(
    (count) => Number.isInteger(count) && count <= characters.length,
  );
  return [
    ...spans.map(([start, end, language]) => line(`band ${colourOf(language)}`, start, end)),
    ...counts.map((count) =>
      label("count", x(count), count ? count.toLocaleString("en") : counted(0, "character")),
    ),
  ];
}

function fittingWords(characters, words, x, width) {
  const fitting = [];
  for (const [start, end] of words) {
    const word = cutToFit(characters.slice(start, end), Math.abs(x(end) - x(start)));
    const [middle, half] = [x((start + end) / 2), widthOf(word) / 2];
    const taken = fitting.at(-1);
    if (middle < half || middle + half > width) continue;
    if (taken && Math.abs(middle - taken.middle) < half + taken.half + 5) continue;
    fitting.push({ start, end, middle, half, word });
  }
  return fitting;
}

/** A word may overhang its stretch a little. A longer one is cut to it. */
function cutToFit(letters, room) {
  const whole = letters.join("");
  if (widthOf(whole) <= room + OVERHANG) return whole;
  const kept = Math.floor((letters.length * room) / widthOf(whole)) - 1;
  return `${letters.slice(0, Math.max(kept, 1)).join("")}…`;
}

function widthOf(word) {
  const wide = word.match(/[\u2e80-\ud7af]/g)?.length ?? 0;
  return (word.length + wide) * LETTER_WIDTH;
}
