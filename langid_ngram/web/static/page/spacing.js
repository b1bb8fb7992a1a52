// The space after a suggestion is the keyboard's, not the writer's, so the next key may move it.
const CLOSING = /^[.,;:!?…)\]}”»]$/;
const SPACED_IN_FRENCH = /^[;:!?»]$/;
const JOINING = /^['’/-]$/;

/** `language()` is that of the text. */
export function spacingFor(editor, language) {
  // A space is "given" if it is there, and "owed" if what follows the cursor made it needless.
  let gap;

  const current = () => (gap && gap.at === editor.cursor() ? gap : undefined);

  function insert(start, end, text, kind) {
    editor.replace(start, end, text);
    gap = kind && { kind, at: start + text.length, wasPressed: false, before: editor.before() };
  }

  function closes(key) {
    if (key !== '"') return CLOSING.test(key);
    return editor.before().split("\n").at(-1).split('"').length % 2 === 0;
  }

  function spaceBefore(mark, start) {
    const followsMark = mark !== "»" && /[!?]/.test(editor.before()[start - 1]);
    return language() === "fr" && SPACED_IN_FRENCH.test(mark) && !followsMark ? " " : "";
  }

  /** Types a key if the gap has a say in it, and says whether it did. */
  function press(key) {
    if (!current()) return false;
    const { at, kind, wasPressed } = gap;
    const start = kind === "given" ? at - 1 : at;
    const space = kind === "given" ? " " : "";
    const joins = JOINING.test(key) && !wasPressed && /\p{L}/u.test(editor.before()[start - 1]);
    if (key === " " && !wasPressed) gap.wasPressed = true;
    else if (closes(key)) insert(start, at, spaceBefore(key, start) + key + space, kind);
    else if (key === "\n" || joins) insert(start, at, key);
    else if (kind === "owed" && key !== " ") insert(at, at, ` ${key}`);
    else return false;
    return true;
  }

  return {
    press,
    /** Puts a suggestion in place of the text from `start` to `end`. */
    take(start, end, text) {
      const isElided = /['’]$/.test(text);
      insert(start, end, text, text.endsWith(" ") ? "given" : isElided ? undefined : "owed");
    },
    /** The space that the next word will get, though it is not in the text yet. */
    owed: () => (current()?.kind === "owed" ? " " : ""),
    /** Any other edit makes the space the writer's own. */
    settle: () => (gap = gap?.before === editor.before() ? gap : undefined),
  };
}
