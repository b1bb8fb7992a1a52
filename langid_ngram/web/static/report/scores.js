// An evaluation's figures, which come as lists, under their names.
import { nameOf } from "../draw/languages.js";

/** Each language's figures, with its errors in both directions. */
export function languagesOf(result) {
  return result.by_language.map(([code, texts, recall, answers, precision, f1, falsePositives]) => {
    const right = Math.round(texts * recall);
    const errors = texts + answers - 2 * right;
    return { code, name: nameOf(code), texts, right, errors, recall, precision, f1, falsePositives };
  });
}

/** Commonest first. */
export function confusionsOf(result) {
  return result.confusions.map(([language, answer, texts, share]) => ({
    language,
    answer,
    texts,
    share,
  }));
}
