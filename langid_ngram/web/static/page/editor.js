const AFTER_CURSOR = 200;

/** Edits a text area as its own keys would. */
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

  /** The text around the cursor, or around the end of a selected word. Nothing if more is selected. */
  function surroundings() {
    const { value, selectionStart: start, selectionEnd: end } = field;
    const selected = value.slice(start, end).match(/^(\s*\S*[\p{L}\p{M}\p{N}])[\p{P}\s]*$/u)?.[1];
    if (start < end && !selected) return undefined;
    const at = start + (selected?.length ?? 0);
    return { at, before: value.slice(0, at), after: value.slice(at, at + AFTER_CURSOR) };
  }

  field.addEventListener("pointerdown", () => (field.inputMode = "text"));
  return {
    before,
    surroundings,
    replace,
    erase,
    /** Where the cursor is, unless there is a selection. */
    cursor: () => (field.selectionStart === field.selectionEnd ? field.selectionStart : undefined),
    type: (text) => replace(field.selectionStart, field.selectionEnd, text),
  };
}
