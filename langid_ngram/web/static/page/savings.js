import { byId, html } from "../draw/dom.js";
import { counted, percent } from "../draw/format.js";

const MOST_UNDONE = 100;

/** Counts the keys pressed, and those that suggestions spared for letters still in the text. */
export function savingsOf(field) {
  let pressed = 0;
  let spared = []; // The places of those letters.
  let text = field.value;
  let undone = []; // What that was before each undo.

  function show() {
    const saved = spared.length;
    byId("savings").replaceChildren(
      html("b", {}, `${counted(saved, "keystroke")} saved`),
      ` of ${(pressed + saved).toLocaleString("en")} (${percent(saved / (pressed + saved || 1), 0)})`,
    );
  }

  function edited(inputType) {
    const now = field.value;
    const shorter = Math.min(text.length, now.length);
    let [same, tail] = [0, 0];
    while (tail < Math.min(shorter, now.length - field.selectionEnd)) {
      if (text.at(-1 - tail) !== now.at(-1 - tail)) break;
      tail++;
    }
    while (same < shorter - tail && text[same] === now[same]) same++;
    const redone = inputType === "historyRedo" && undone.pop();
    undone = inputType === "historyUndo" ? [...undone.slice(-MOST_UNDONE), spared] : undone;
    spared =
      redone ||
      spared
        .filter((place) => place < same || place >= text.length - tail)
        .map((place) => (place < same ? place : place + now.length - text.length));
    text = now;
    show();
  }

  return {
    edited,
    press() {
      pressed++;
      show();
    },
    /** A suggestion that ends at `end` has spared so many keys. */
    spare(end, keys) {
      const places = Array.from({ length: Math.max(keys, 0) }, (_, index) => end - 1 - index);
      spared = [...new Set([...spared, ...places])];
      show();
    },
    state: () => ({ pressed, spared }),
    restore(state = { pressed: 0, spared: [] }) {
      ({ pressed, spared } = state);
      show();
    },
  };
}
