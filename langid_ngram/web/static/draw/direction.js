// Text that runs right to left, and text that runs both ways.

const RIGHT_TO_LEFT =
  /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
// No window has room for the words of a longer text.
const MOST_REORDERED = 400;

/** That of the first letter. */
export function directionOf(text) {
  return RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
}

/**
 * A text and its running scores, with the words in the order in which one line would show them.
 * A run that is written against the text's direction is turned round word by word, and the scores
 * are summed again, to the same totals. `seams` are the offsets at which the text then jumps.
 */
export function inShownOrder(sketch, { offsets, scores }) {
  const [characters, words, spans] = [[...sketch.text], joined(sketch.words), sketch.spans];
  const asWritten = { characters, words, spans, offsets, scores, seams: [] };
  if (characters.length > MOST_REORDERED) return asWritten;
  const shown = { characters: [], words: [], spans: [], offsets, scores: [scores[0]], seams: [] };
  let reached = 0;
  for (const [start, end] of shownPieces(characters, words)) {
    const at = shown.characters.length;
    const moved = ([from, to, ...rest]) => [
      Math.max(from, start) - start + at,
      Math.min(to, end) - start + at,
      ...rest,
    ];
    if (start !== reached) shown.seams.push(at);
    reached = end;
    shown.characters.push(...characters.slice(start, end));
    shown.words.push(...words.filter(([from]) => start <= from && from < end).map(moved));
    shown.spans.push(...spans.filter(([from, to]) => from < end && start < to).map(moved));
    const shift = shown.scores.at(-1).map((sum, place) => sum - scores[start][place]);
    for (const row of scores.slice(start + 1, end + 1))
      shown.scores.push(row.map((score, place) => score + shift[place]));
  }
  return shown.seams.length ? shown : asWritten;
}

/** Words that touch, as those of Japanese do, made into one [start, end]. */
function joined(words) {
  const runs = [];
  for (const [start, end] of words) {
    const last = runs.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else runs.push([start, end]);
  }
  return runs;
}

/** Each word with what follows it, as [start, end]. */
function shownPieces(characters, words) {
  const direction = directionOf(characters.join(""));
  const starts = [...new Set([0, ...words.map(([start]) => start)])];
  const pieces = [];
  let run = 0; // Where the next word goes.
  starts.forEach((start, index) => {
    const end = starts[index + 1] ?? characters.length;
    const piece = characters.slice(start, end).join("");
    const isAgainst = /\p{L}/u.test(piece) && directionOf(piece) !== direction;
    pieces.splice(isAgainst ? run : pieces.length, 0, [start, end]);
    if (!isAgainst || piece.includes("\n")) run = pieces.length;
  });
  return pieces;
}
