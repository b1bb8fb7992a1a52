import { finishedSentences } from "./prose.js";
import { teach } from "./session.js";

const MOST_RETRACTED = 20;

/** Each of `unwanted` takes away one copy of itself. */
function without(sentences, unwanted) {
  const left = new Map();
  for (const text of unwanted) left.set(text, (left.get(text) ?? 0) + 1);
  return sentences.filter((text) => left.set(text, (left.get(text) ?? 0) - 1).get(text) < 0);
}

function isRevision(sentence, earlier) {
  const [words, others] = [sentence, earlier].map((text) => text.match(/[\p{L}\p{N}]+/gu) ?? []);
  const changed = Math.max(without(words, others).length, without(others, words).length);
  return changed <= Math.max(words.length / 2, 1);
}

/** Teaches the session each finished sentence of a draft once. One that is edited is replaced. */
export function lessonsFrom(field) {
  let known = []; // The draft's sentences, as far as they have been taught.
  let retracted = []; // Sentences that were taught, and have left the text since.

  function update(languages) {
    const cursor = field.selectionStart;
    const finished = finishedSentences(field.value);
    const edited = finished.find(({ start, end }) => start < cursor && cursor < end);
    if (edited && !known.includes(edited.text)) return; // It may not be right yet.
    const now = finished.map(({ text }) => text);
    retracted = [...retracted, ...without(known, now)].slice(-MOST_RETRACTED);
    if (field.value.length <= 1) retracted = []; // What follows is a new message.
    const news = without(now, known).map((text) => {
      const place = retracted.findLastIndex((earlier) => isRevision(text, earlier));
      return { text, replaces: place < 0 ? "" : retracted.splice(place, 1)[0], ...languages };
    });
    known = now;
    teach(news);
  }

  return {
    update,
    known: () => known,
    restore(sentences = []) {
      [known, retracted] = [sentences, []];
    },
  };
}
