// Where a draft's sentences end.
const SHORT_FORM = String.raw`\b(?:Mrs?|Ms|Dra?|Prof|St|Sra?|Srta|Mme|Mlle|Sig|Dott|Nr|vs|cf|bzw|[A-HJ-Z]|\p{L}\.\p{L})`;
const END = String.raw`(?:(?<!${SHORT_FORM})\.|[!?…])(?:["”“’)]|\s?»)*\s(?!»)|\n`;
const ENDS = new RegExp(END, "gu");
const AT_START = new RegExp(String.raw`(?:^|${END})[\s"“„«(¿¡]*$`, "u");

/** Whether the next word starts a sentence. */
export function opensSentence(before) {
  return AT_START.test(before.slice(-40));
}

/** Each has its `text`, and the `start` and `end` of its place in the draft. */
export function finishedSentences(draft) {
  let end = 0;
  return [...draft.matchAll(ENDS)]
    .map((found) => {
      const start = end;
      end = found.index + found[0].length;
      return { text: draft.slice(start, end).trim(), start, end };
    })
    .filter(({ text }) => text);
}
