import { byId, html } from "../draw/dom.js";

const LAYERS = {
  letters: ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-"],
  accents: ["áàâãäåæçñß", "éèêëíìîïýÿ", "óòôõöøœúùû", "üªº¿¡«»’"],
  symbols: ["!@#$%^&*()", "_=+[]{}<>|", ';:"/\\~`€£°', "“”‘–—…§·"],
};
const LAYER_LABELS = { letters: "abc", accents: "éàç", symbols: "#+=" };

/** The on-screen keyboard. `type(text)` and `erase()` do the editing. */
export function startKeyboard({ type, erase }) {
  const board = byId("keyboard");
  let layer = "letters";
  let shift = "off";
  let stop = [1, 0]; // The row and column of the one key that Tab reaches.

  function key(label, name, press, attributes = {}) {
    return html(
      "button",
      { type: "button", "aria-label": name, onclick: press, ...attributes },
      label,
    );
  }

  function characterKey(plain) {
    const capital = plain === "ß" ? "ẞ" : plain.toUpperCase();
    const character = shift === "off" ? plain : capital;
    return key(character, undefined, () => {
      type(character);
      if (shift === "once") change(layer, "off");
    });
  }

  function layerKey(name) {
    const target = layer === name ? "letters" : name;
    const label = LAYER_LABELS[target];
    return key(label, `${label} ${target}`, () => change(target, shift), {
      class: "special wide",
    });
  }

  function rows() {
    const keys = LAYERS[layer].map((row) => [...row].map(characterKey));
    const nextShift = { off: "once", once: "locked", locked: "off" }[shift];
    const shiftKey = key(
      shift === "locked" ? "⇪" : "⇧",
      shift === "locked" ? "caps lock" : "shift",
      () => change(layer, nextShift),
      { class: "special", "aria-pressed": String(shift !== "off") },
    );
    keys.push([shiftKey, ...keys.pop(), key("⌫", "backspace", erase, { class: "special" })]);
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

  function change(newLayer, newShift) {
    [layer, shift] = [newLayer, newShift];
    const hadFocus = board.contains(document.activeElement);
    board.replaceChildren(...rows());
    moveStop(...stop, hadFocus);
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
  change(layer, shift);
}
