// The text itself: by language, and word by word.
import { directionOf } from "./direction.js";
import { html, note, paged, scroller, table, tableRow } from "./dom.js";
import { fixed, sureness } from "./format.js";
import { nameOf } from "./languages.js";

const WORDS_A_PAGE = 150;
const DECISIVE_NATS = 8;
const SOURCES = {
  listed: "word lists",
  spelled: "spelling",
  script: "script",
  repeat: "repeat",
  name: "name or title",
  unlisted: "not needed",
};
const WEIGHTS =
  "The prior is a language's head start, which is larger for a common or hinted one. " +
  "A probable name, a stretched word and a kana after another count half. " +
  "A repeat, the rest of a name and a quoted title add nothing. " +
  "A word in no list is spelled only while the verdict is in doubt, and is otherwise not needed.";

/** The stretches are not isolated from each other, so that they fall as in the text box. */
export function spanText({ text, spans }, colourOf) {
  const characters = [...text];
  const pieces = spans.map(([start, end, language, confidence]) => {
    const stretch = characters.slice(start, end).join("");
    const title = `${sureness(confidence)} sure`;
    const tag = html("span", { class: "tag", lang: "en", dir: "ltr", title }, nameOf(language));
    return html(
      "span",
      { class: `span ${colourOf(language)}`, lang: language },
      html("span", { class: /\p{L}/u.test(stretch) && directionOf(stretch) }, tag),
      stretch,
    );
  });
  return html("p", { class: "spans", dir: directionOf(text) }, pieces);
}

/** Each word, with the one of `rivals` that it favours. Its evidence is for all `languages`. */
export function wordChips({ text, words }, languages, rivals, colourOf) {
  const characters = [...text];
  const list = html("ol", { class: "words", dir: directionOf(text) });
  const directions = words.map(([start, end]) =>
    directionOf(characters.slice(start, end).join("")),
  );
  // A line's end parts two runs, which would otherwise be turned round as one.
  const keepsLines = new Set(directions).size > 1;
  return paged([...words.keys()], WORDS_A_PAGE, list, (index) => {
    const [start, end, source, , charted] = words[index];
    const evidence = rivals.map((code) => charted[languages.indexOf(code)]);
    const [best, second = 0] = evidence.toSorted((a, b) => b - a);
    const lead = best - second;
    const language = lead > 0 ? rivals[evidence.indexOf(best)] : undefined;
    const neutral = ["repeat", "name", "unlisted"].includes(source) ? source : "even";
    const word = characters.slice(start, end).join("");
    const chip = html(
      "span",
      {
        class: `chip ${colourOf(language)}`,
        style: { "--strength": Math.min(lead / DECISIVE_NATS, 1) },
      },
      html("bdi", {}, word),
      html("small", { dir: "ltr" }, language ? `${nameOf(language)} +${fixed(lead)}` : neutral),
    );
    const gap = characters.slice(end, words[index + 1]?.[0] ?? end);
    const marked = html("span", { class: directions[index] }, chip);
    return html("li", {}, marked, keepsLines && gap.includes("\n") && html("br"));
  });
}

/** Every word's evidence for each language. It is drawn when it is opened, a page at a time. */
export function wordTable({ text, words }, { languages, scores }) {
  const characters = [...text];
  const columns = [["Word"], ["Known by"], ...languages.map((code) => [nameOf(code), "number"])];
  const row = (word, source, nats) =>
    tableRow(columns, [html("bdi", {}, word), source, ...nats.map((score) => fixed(score, 2))]);
  const wordRow = ([start, end, source, weight, evidence]) =>
    row(
      characters.slice(start, end).join(""),
      SOURCES[source] + (weight > 0 && weight < 1 ? ` × ${weight}` : ""),
      evidence,
    );
  const details = html("details", {}, html("summary", {}, "The numbers"));

  function fill() {
    const numbers = table(columns, []);
    const [body, more] = paged(words, WORDS_A_PAGE, html("tbody"), wordRow);
    numbers.tBodies[0].append(row("(prior)", "", scores[0]));
    numbers.append(body, html("tfoot", {}, row("Total", "all words", scores.at(-1))));
    details.append(scroller("Each word's evidence, in nats", [numbers, more]), note(WEIGHTS));
  }

  details.addEventListener("toggle", fill, { once: true });
  return details;
}
