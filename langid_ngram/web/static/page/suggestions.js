import { byId, html } from "../draw/dom.js";

export const PLACES = 3;
// Option and a digit types a character on a Mac.
const [MODIFIER, MODIFIER_NAME] = /Mac|iPhone|iPad/.test(navigator.platform)
  ? ["ctrlKey", "Ctrl"]
  : ["altKey", "Alt"];
const KINDS = { next: "next word", completion: "completion", correction: "correction" };

/** The buttons above the keyboard. Gives a function that shows an answer on them. */
export function suggestionBar(take) {
  const buttons = Array.from({ length: PLACES }, (_, place) =>
    html("button", {
      type: "button",
      onclick: () => take(place),
      onmousedown: (event) => event.preventDefault(), // The focus stays in the text.
    }),
  );
  byId("suggestions").append(...buttons);
  byId("shortcuts").append(`Click a suggestion, or press ${MODIFIER_NAME}+1, 2 or 3.`);
  document.addEventListener("keydown", (event) => {
    const place = buttons.findIndex((_, index) => event.code === `Digit${index + 1}`);
    // Ctrl with Alt is AltGr, which types characters.
    if (place < 0 || !event[MODIFIER] || event.ctrlKey === event.altKey || byId("type-view").hidden)
      return;
    event.preventDefault();
    take(place);
  });

  return ({ suggestions, note = "" }) => {
    if (byId("no-model").textContent !== note) byId("no-model").textContent = note;
    buttons.forEach((button, place) => {
      const { word = "", kind } = suggestions[place] ?? {};
      button.disabled = !word;
      button.replaceChildren(
        html("bdi", {}, word),
        html("small", {}, KINDS[kind], html("kbd", {}, `${MODIFIER_NAME}+${place + 1}`)),
      );
    });
  };
}
