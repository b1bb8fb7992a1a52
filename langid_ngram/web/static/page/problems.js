// The messages at the top of the page. Each stays until it is dismissed.
import { byId, html } from "../draw/dom.js";

const shown = new Map();

/** Shows a message once, however often it comes. Gives a function that takes it away. */
export function showProblem(message) {
  const list = byId("problems");
  function remove() {
    const hadFocus = shown.get(message)?.contains(document.activeElement);
    shown.get(message)?.remove();
    shown.delete(message);
    list.hidden = !shown.size;
    const next = list.querySelector("button") ?? document.querySelector("nav [aria-current]");
    if (hadFocus) next?.focus({ preventScroll: true });
  }

  if (!shown.has(message)) {
    const sentence = message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
    const dismiss = html("button", { type: "button", onclick: remove }, "Dismiss");
    shown.set(message, html("div", { class: "problem" }, html("p", {}, sentence), dismiss));
  }
  list.hidden = false;
  if (list.firstChild !== shown.get(message)) list.prepend(shown.get(message));
  return remove;
}
