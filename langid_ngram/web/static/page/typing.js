import { byId, html } from "../draw/dom.js";
import { nameOf, palette } from "../draw/languages.js";
import { editorOf } from "./editor.js";
import { startKeyboard } from "./keyboard.js";
import { lessonsFrom } from "./lessons.js";
import { store, stored } from "./memory.js";
import { languageOptions } from "./models.js";
import { isSame, startOffering } from "./offering.js";
import { opensSentence } from "./prose.js";
import { savingsOf } from "./savings.js";
import { restartSession, taught } from "./session.js";
import { spacingFor } from "./spacing.js";

export function startTyping({ words, followed }) {
  const [field, menu, undo] = [byId("draft"), byId("word-model"), byId("unforget")];
  const kept = stored("type");
  let language = words.includes(kept.language) ? kept.language : words[0];
  let asked;
  let cleared; // All that "Clear and forget" took, until it is brought back.
  let isEditing = false; // While this script changes the text.

  const editor = editorOf(field);
  const spacing = spacingFor(editor, () => language);
  const savings = savingsOf(field);
  const lessons = lessonsFrom(field);
  const offer = startOffering({ here, apply, onLanguage, again: refresh });
  const setShift = startKeyboard({
    type: (key) => press(key) || editor.type(key),
    erase: editor.erase,
  });

  function here() {
    const place = editor.surroundings();
    return place && { ...place, before: place.before + spacing.owed() };
  }

  function refresh() {
    const languages = { language: menu.value || null, previous: language };
    asked = here();
    setShift(opensSentence(editor.before() + spacing.owed()));
    lessons.update(languages);
    offer(languages);
  }

  /** Makes a change that may take several steps, and refreshes once, unless it gives false. */
  function edit(change) {
    isEditing = true;
    const didChange = change() !== false;
    isEditing = false;
    if (didChange) refresh();
    return didChange;
  }

  function press(key) {
    const wasTyped = edit(() => spacing.press(key));
    if (wasTyped) savings.press();
    return wasTyped;
  }

  function apply({ erase, erase_after: rest, insert }) {
    const { at, before } = here();
    const start = Math.min(before.length - erase.length, at);
    const text = before.slice(at, before.length - erase.length) + insert;
    const added = text.length - (at - start) - rest.length;
    edit(() => spacing.take(start, at + rest.length, text));
    savings.press();
    savings.spare(start + text.trimEnd().length, added - 1);
  }

  function onLanguage(code) {
    const tag = byId("typing-language");
    language = field.lang = code;
    tag.className = `tag ${palette([code])(code)}`;
    if (tag.textContent !== nameOf(code)) tag.textContent = nameOf(code);
  }

  function snapshot() {
    return {
      text: field.value,
      selection: [field.selectionStart, field.selectionEnd],
      savings: savings.state(),
      known: lessons.known(),
      taught: taught(),
      language,
      fixed: menu.value,
    };
  }

  function keep() {
    store("type", snapshot());
  }

  /** Puts back all but the text. Given an empty draft, it forgets everything. */
  function restore(draft) {
    if (draft.selection) field.setSelectionRange(...draft.selection);
    savings.restore(draft.savings);
    lessons.restore(draft.known);
    restartSession(draft.taught);
  }

  function replaceAll(draft) {
    edit(() => {
      editor.replace(0, field.value.length, draft.text ?? "");
      restore(draft);
    });
    keep();
  }

  field.addEventListener("beforeinput", (event) => {
    const key = { insertText: event.data, insertLineBreak: "\n" }[event.inputType];
    if (key && event.cancelable && !isEditing && press(key)) event.preventDefault();
  });
  field.addEventListener("input", ({ inputType = "" }) => {
    spacing.settle();
    savings.edited(inputType);
    if (isEditing) return;
    if (!/Paste|Drop|history/.test(inputType)) savings.press();
    if (cleared?.text === field.value) {
      restore(cleared); // The browser's own undo has brought the text back.
      [cleared, undo.hidden] = [undefined, true];
    }
    refresh();
  });
  document.addEventListener("selectionchange", () => isSame(asked, here()) || refresh());
  document.addEventListener("visibilitychange", keep);
  addEventListener("pagehide", keep);

  byId("forget").addEventListener("click", () => {
    if (field.value || taught().length) [cleared, undo.hidden] = [snapshot(), false];
    replaceAll({});
  });
  undo.addEventListener("click", () => {
    // What was written since is kept, after the text that comes back.
    const since = field.value.trim() && field.value;
    const text = [cleared.text, since].filter(Boolean).join("\n");
    replaceAll({ ...cleared, text, selection: [text.length, text.length] });
    [cleared, undo.hidden] = [undefined, true];
  });

  menu.append(html("option", { value: "" }, "Follow my typing"), ...languageOptions(words));
  const fixed = kept.fixed ?? (followed.includes(language) ? "" : language);
  menu.value = words.includes(fixed) ? fixed : "";
  menu.addEventListener("change", () => {
    if (!followed.includes(language)) language = followed[0];
    refresh();
  });
  field.placeholder = `Start writing in ${new Intl.ListFormat("en", { type: "disjunction" }).format(words.map(nameOf))}.`;
  field.value = kept.text ?? "";
  savings.edited();
  restore(kept);
  refresh();
  if (matchMedia("(pointer: fine)").matches) field.focus();
}
