import { byId } from "../draw/dom.js";
import { newestOnly } from "./api.js";
import { askInSession } from "./session.js";
import { PLACES, suggestionBar } from "./suggestions.js";

const CONTEXT = 1000;
const LETTERS = /^[\p{L}\p{M}\p{N}]*$/u;
const NOTHING = { suggestions: [] };

export const isSame = (one, other) => one?.before === other?.before && one?.after === other?.after;

/**
 * Keeps the suggestions up with the text. `here()` gives what surrounds the cursor,
 * `apply(suggestion)` edits it, `onLanguage(code)` hears of each answer, and `again()` of a
 * server's return.
 */
export function startOffering({ here, apply, onLanguage, again }) {
  const draw = suggestionBar(take);
  let shown = NOTHING;
  let newest; // The promise of the answer that was last asked for.

  function show(answer) {
    shown = answer;
    draw(answer);
    byId("suggestions").ariaBusy = false;
    if (answer.language) onLanguage(answer.language);
  }
  const showNewest = newestOnly(show, { again });

  function answerAt(place, languages) {
    if (!place) return Promise.resolve(NOTHING);
    // The window moves in jumps, because a session knows the current word by its offset.
    const start = Math.max(Math.floor(place.before.length / CONTEXT) - 1, 0) * CONTEXT;
    const [text, after] = [place.before.slice(start), place.after].map((one) => one.toWellFormed());
    const request = { text, after, k: PLACES, ...languages };
    return askInSession("suggest", request).then((answer) => ({ ...answer, place }));
  }

  function refresh(languages) {
    byId("suggestions").ariaBusy = true;
    const asked = (newest = answerAt(here(), languages));
    asked.catch(() => asked === newest && show(NOTHING));
    showNewest(asked);
  }

  /** What is on show may be some keys behind. It fits if they only spelled more of the same word. */
  function caughtUp(suggestion, then, now) {
    if (isSame(then, now)) return suggestion;
    if (!now?.before.startsWith(then.before) || now.after !== then.after) return undefined;
    const since = now.before.slice(then.before.length);
    const erase = suggestion.erase + since;
    const fits = suggestion.insert.toLowerCase().startsWith(erase.toLowerCase());
    return fits && LETTERS.test(since) ? { ...suggestion, erase } : undefined;
  }

  async function take(index) {
    const chosen = shown.suggestions[index];
    if (!chosen) return;
    const fitting = caughtUp(chosen, shown.place, here());
    if (fitting) return apply(fitting);
    // The answer that is on its way may offer the same word.
    const { suggestions, place } = await newest.catch(() => NOTHING);
    const renewed = suggestions.find(({ word }) => word === chosen.word);
    if (renewed && isSame(place, here())) apply(renewed);
  }

  draw(NOTHING);
  return refresh;
}
