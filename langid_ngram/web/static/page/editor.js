/** Edits at a text area's cursor, as its own keys would. */
export function editorOf(field) {
  const before = () => field.value.slice(0, field.selectionStart);

  function replace(start, end, text) {
    const focused = document.activeElement;
    // On a touch screen, focusing the text would bring up the system's keyboard over ours.
    if (focused !== field) field.inputMode = "none";
    field.focus({ preventScroll: true });
    field.setSelectionRange(start, end);
    // Only this call keeps the browser's undo history, and scrolls to the cursor.
    if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text);
    if (focused.matches(".board button")) focused.focus({ preventScroll: true });
  }

  function erase() {
    const { selectionStart: start, selectionEnd: end } = field;
    const last = [...new Intl.Segmenter().segment(before().slice(-32))].at(-1)?.segment ?? "";
    replace(start < end ? start : start - last.length, end, "");
  }

  field.addEventListener("pointerdown", () => (field.inputMode = "text"));
  return {
    before,
    after: () => field.value.slice(field.selectionEnd),
    type: (text) => replace(field.selectionStart, field.selectionEnd, text),
    erase,
    /** Replaces so many characters before the cursor, and so many after it. */
    replaceAround: (back, ahead, text) =>
      replace(field.selectionStart - back, field.selectionEnd + ahead, text),
  };
}
