import { byId, html } from "../draw/dom.js";

const LAYERS = {
  letters: ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-"],
  accents: ["áàâãäåæçñß", "éèêëíìîïýÿ", "óòôõöøœúùû", "üªº¿¡«»’"],
  symbols: ["!@#$%^&*()", "_=+[]{}<>|", ';:"/\\~`€£°', "“”‘–—…§·"],
};
const LAYER_LABELS = { letters: "abc", accents: "éàç", symbols: "#+=" };
const NEXT_SHIFT = { off: "once", automatic: "off", once: "locked", locked: "off" };
const REPEAT_AFTER = 450; // Milliseconds.
const REPEAT_EVERY = 60;

/** The handlers of a key that acts on a click, and again and again while it is held. */
function repeating(act) {
  let timer;
  let hasRepeated = false;
  const stop = () => clearTimeout(timer);
  function repeat() {
    hasRepeated = true;
    timer = setTimeout(repeat, REPEAT_EVERY);
    act();
  }
  addEventListener("blur", stop);
  return {
    // A click from the keyboard has no `detail`, and is never the end of a hold.
    onclick: ({ detail }) => (hasRepeated && detail) || act(),
    onpointerdown({ button }) {
      stop();
      hasRepeated = false;
      if (button === 0) timer = setTimeout(repeat, REPEAT_AFTER);
    },
    onpointerup: stop,
    onpointerleave: stop,
    onpointercancel: stop,
    oncontextmenu: (event) => event.preventDefault(), // A long touch would open a menu.
  };
}

/**
 * The on-screen keyboard. `type(text)` and `erase()` do the editing. Gives a function that says
 * whether the next letter should be a capital.
 */
export function startKeyboard({ type, erase }) {
  const board = byId("keyboard");
  let layer = "letters";
  let shift = "off";
  let stop = [1, 0]; // The row and column of the one key that Tab reaches.
  const shiftKey = key("⇧", "shift", () => setShift(NEXT_SHIFT[shift]), { class: "special" });
  const backspace = key("⌫", "backspace", erase, { class: "special", ...repeating(erase) });

  function key(label, name, press, attributes = {}) {
    return html(
      "button",
      { type: "button", "aria-label": name, onclick: press, ...attributes },
      label,
    );
  }

  function shifted(plain) {
    return shift === "off" ? plain : plain === "ß" ? "ẞ" : plain.toUpperCase();
  }

  function characterKey(plain) {
    return key(plain, undefined, () => type(shifted(plain)), { "data-plain": plain });
  }

  function layerKey(name) {
    const target = layer === name ? "letters" : name;
    const label = LAYER_LABELS[target];
    return key(label, `${label} ${target}`, () => showLayer(target), {
      class: "special wide",
    });
  }

  function rows() {
    const keys = LAYERS[layer].map((row) => [...row].map(characterKey));
    keys.push([shiftKey, ...keys.pop(), backspace]);
    keys.push([
      layerKey("symbols"),
      layerKey("accents"),
      characterKey(","),
      key("space", undefined, () => type(" "), { class: "space" }),
      characterKey("."),
      characterKey("?"),
      key("↵", "enter", () => type("\n"), { class: "special wide" }),
    ]);
    return keys.map((row) => html("div", {}, row));
  }

  function showLayer(newLayer) {
    layer = newLayer;
    const hadFocus = board.contains(document.activeElement);
    board.replaceChildren(...rows());
    setShift(shift);
    moveStop(...stop, hadFocus);
  }

  /** The keys stay in place, since a finger may be on one. */
  function setShift(newShift) {
    shift = newShift;
    shiftKey.textContent = shift === "locked" ? "⇪" : "⇧";
    shiftKey.ariaLabel = shift === "locked" ? "caps lock" : "shift";
    shiftKey.ariaPressed = shift !== "off";
    for (const button of board.querySelectorAll("[data-plain]")) {
      const label = shifted(button.dataset.plain);
      if (button.textContent !== label) button.textContent = label;
    }
  }

  function moveStop(row, column, focus) {
    const within = (index, { children }) => Math.max(0, Math.min(index, children.length - 1));
    row = within(row, board);
    stop = [row, within(column, board.children[row])];
    const current = board.children[row].children[stop[1]];
    for (const button of board.querySelectorAll("button"))
      button.tabIndex = button === current ? 0 : -1;
    if (focus) current.focus();
  }

  board.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays in the text.
  board.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    moveStop(stop[0] + step[0], stop[1] + step[1], true);
  });
  showLayer(layer);
  return (isCapital) => shift === "locked" || setShift(isCapital ? "automatic" : "off");
}
