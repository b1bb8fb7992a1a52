import { byId, html } from "../draw/dom.js";
import { counted, percent } from "../draw/format.js";
import { nameOf, palette } from "../draw/languages.js";
import { newestOnly } from "./api.js";
import { editorOf } from "./editor.js";
import { startKeyboard } from "./keyboard.js";
import { languageOptions } from "./models.js";
import { showProblem } from "./problems.js";
import { askInSession, forgetSession } from "./session.js";
import { PLACES, suggestionBar } from "./suggestions.js";

const CONTEXT = 1000;
const FINISHED = /^[^]*(?:[.!?…]["”»)]*\s|\n)/;
const WORD_REST = /^[\p{L}\p{M}\p{N}]*/u;

export function startTyping({ words, followed }) {
  const [field, menu] = [byId("draft"), byId("word-model")];
  const editor = editorOf(field);
  const offer = suggestionBar(take);
  let language = words[0];
  let offered = { before: "", suggestions: [] };
  let asked;
  let learned = ""; // The start of the text, as far as the session has been taught it.
  let [pressed, saved, taking] = [0, 0, false];

  const show = newestOnly(
    (answer) => {
      offered = answer;
      offer(answer.suggestions);
      showLanguage(answer.language);
      learn(answer.before);
    },
    { again: suggest },
  );

  function suggest() {
    const before = (asked = editor.before());
    // The window moves in jumps, because a session knows the current word by its offset.
    const text = before.slice(Math.max(Math.floor(before.length / CONTEXT) - 1, 0) * CONTEXT);
    const request = { text, k: PLACES, language: menu.value || null, previous: language };
    show(askInSession("suggest", request).then((answer) => ({ ...answer, before })));
  }

  function learn(before) {
    const finished = before.match(FINISHED)?.[0] ?? "";
    if (learned.startsWith(finished) && field.value.startsWith(learned)) return;
    // After an edit, from the start of the first sentence that changed.
    let same = 0;
    while (same < learned.length && learned[same] === finished[same]) same++;
    const start = finished.slice(0, same).match(FINISHED)?.[0].length ?? 0;
    const text = finished.slice(start).slice(-10 * CONTEXT);
    learned = finished;
    if (text.trim())
      askInSession("learn", { text, language }).catch(({ message }) => showProblem(message));
  }

  function take(place) {
    const suggestion = offered.suggestions[place];
    // What is on show may be a key or two behind. It still fits if they are of the same word.
    const since = editor.before().slice(offered.before.length);
    if (
      !suggestion ||
      !editor.before().startsWith(offered.before) ||
      since !== since.match(WORD_REST)[0]
    )
      return;
    const { erase, insert, kind } = suggestion;
    const rest = kind === "next" ? "" : editor.after().match(WORD_REST)[0];
    const space = insert.endsWith(" ") && editor.after()[rest.length] === " ";
    const back = erase.length + since.length;
    taking = true;
    editor.replaceAround(back, rest.length + space, insert);
    taking = false;
    count(1, Math.max(insert.length - back - rest.length - 1, 0));
  }

  function count(keys, spared) {
    [pressed, saved] = [pressed + keys, saved + spared];
    const share = percent(saved / (pressed + saved || 1), 0);
    byId("savings").replaceChildren(
      html("b", {}, `${counted(saved, "keystroke")} saved`),
      ` of ${(pressed + saved).toLocaleString("en")} (${share})`,
    );
  }

  function showLanguage(code) {
    const tag = byId("typing-language");
    language = field.lang = code;
    tag.className = `tag ${palette([code])(code)}`;
    if (tag.textContent !== nameOf(code)) tag.textContent = nameOf(code);
  }

  field.addEventListener("input", ({ inputType }) => {
    if (!taking && !/Paste|Drop|history/.test(inputType)) count(1, 0);
    suggest();
  });
  document.addEventListener("selectionchange", () => editor.before() !== asked && suggest());
  byId("forget").addEventListener("click", () => {
    forgetSession();
    [field.value, learned, pressed, saved] = ["", "", 0, 0];
    count(0, 0);
    suggest();
  });
  menu.append(html("option", { value: "" }, "Follow my typing"), ...languageOptions(words));
  menu.value = followed.includes(language) ? "" : language;
  menu.addEventListener("change", () => {
    if (!followed.includes(language)) language = followed[0];
    suggest();
  });
  field.placeholder = `Start writing in ${new Intl.ListFormat("en", { type: "disjunction" }).format(words.map(nameOf))}.`;
  startKeyboard(editor);
  count(0, 0);
  offer([]);
  suggest();
  if (matchMedia("(pointer: fine)").matches) field.focus();
}
