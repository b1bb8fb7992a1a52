// The text itself: by language, and word by word.
import { html, note, paged, scroller, table } from "./dom.js";
import { fixed, percent, sureness } from "./format.js";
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
  "A probable name, a stretched word and a kana after another count half. " +
  "A repeat, the rest of a name and a quoted title add nothing. " +
  "A word in no list is spelled only while the verdict is in doubt, and is otherwise not needed.";

/** One bar, cut into each language's share of a mixed text. */
export function shareBar({ shares }, colourOf) {
  const swatch = (code, style = {}) => html("i", { class: `fill-0 ${colourOf(code)}`, style });
  const parts = shares.map(([code, share]) => swatch(code, { flex: share }));
  const keys = shares.map(([code, share]) =>
    html("li", {}, swatch(code), `${nameOf(code)} ${percent(share)}`),
  );
  return html(
    "div",
    {},
    html("div", { class: "shares" }, parts),
    html("ul", { class: "legend", "aria-label": "Shares of the text" }, keys),
  );
}

export function spanText({ text, spans }, colourOf) {
  const characters = [...text];
  const pieces = spans.map(([start, end, language, confidence]) =>
    html(
      "bdi",
      { class: `span ${colourOf(language)}`, lang: language },
      // In a bdi of its own, the tag has no say in the direction of the text.
      html(
        "span",
        { class: "tag", title: sureness(confidence) },
        html("bdi", { lang: "en" }, nameOf(language)),
      ),
      characters.slice(start, end).join(""),
    ),
  );
  return html("p", { class: "spans", dir: directionOf(text) }, pieces);
}

/** Each word, with the one of `rivals` that it favours. Its evidence is for all `languages`. */
export function wordChips({ text, words }, languages, rivals, colourOf) {
  const characters = [...text];
  const list = html("ol", { class: "words", dir: directionOf(text) });
  return paged(words, WORDS_A_PAGE, list, ([start, end, source, , charted]) => {
    const evidence = rivals.map((code) => charted[languages.indexOf(code)]);
    const [best, second = 0] = evidence.toSorted((a, b) => b - a);
    const lead = best - second;
    const language = lead > 0 ? rivals[evidence.indexOf(best)] : undefined;
    const neutral = ["repeat", "name", "unlisted"].includes(source) ? source : "even";
    const word = characters.slice(start, end).join("");
    const chip = html(
      "span",
      { class: colourOf(language), style: { "--strength": Math.min(lead / DECISIVE_NATS, 1) } },
      html("bdi", {}, word),
      html("small", { dir: "ltr" }, language ? `${language} +${fixed(lead)}` : neutral),
    );
    return html("li", { class: directionOf(word) }, chip);
  });
}

/** Every word's evidence for each language. It is drawn when it is opened. */
export function wordTable({ text, words }, { languages, scores }) {
  const characters = [...text];
  const columns = [["Word"], ["Known by"], ...languages.map((code) => [nameOf(code), "number"])];
  const numbers = (row) => row.map((score) => fixed(score, 2));
  const rows = () => [
    ["(prior)", "", ...numbers(scores[0])],
    ...words.map(([start, end, source, weight, evidence]) => [
      html("bdi", {}, characters.slice(start, end).join("")),
      SOURCES[source] + (weight > 0 && weight < 1 ? ` × ${weight}` : ""),
      ...numbers(evidence),
    ]),
    ["Total", "", ...numbers(scores.at(-1))].map((cell) => html("b", {}, cell)),
  ];
  const details = html("details", {}, html("summary", {}, "The numbers"));
  const fill = () =>
    details.append(scroller("Each word's evidence", table(columns, rows())), note(WEIGHTS));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** That of the first letter. */
export function directionOf(text) {
  return /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u.test(text) ? "rtl" : "ltr";
}
