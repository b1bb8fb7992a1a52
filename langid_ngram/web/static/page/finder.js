// Finds languages by what a user types. A choice is {name, tags, names, codes, covers, is_familiar}.

const FEWEST_LETTERS_FOR_A_SLIP = 4;

/** Without case, accents, apostrophes or other punctuation: "Kʼicheʼ" is "kiche". */
function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}'’ʼʻ]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}

/** Such as "Deutsch", where the browser knows it. */
function ownName(tag) {
  try {
    if (Intl.DisplayNames.supportedLocalesOf(tag).length)
      return new Intl.DisplayNames(tag, { type: "language", fallback: "none" }).of(tag);
  } catch {} // A trained model's code need not be a tag that the browser reads.
}

/**
 * Gives `find(typed)`, which returns {matches, meant}: the choices that it may mean, best first,
 * and the one that it clearly means, if any. `isExact` says that it is a whole name or code.
 */
export function languageFinder(choices) {
  const { compare } = new Intl.Collator("en");
  const sorted = choices.toSorted(
    (a, b) => b.is_familiar - a.is_familiar || compare(a.name, b.name),
  );
  let entries;

  function entryOf(choice) {
    const own = choice.is_familiar && choice.tags.length === 1 && ownName(choice.tags[0]);
    const name = folded(choice.name);
    const names = [name, ...[...choice.names, own].filter(Boolean).map(folded)];
    return { choice, name, names, codes: choice.codes.map(folded) };
  }

  return (typed) => {
    const wanted = folded(typed);
    if (!wanted) return { matches: typed ? [] : sorted };
    entries ??= sorted.map(entryOf);
    const passing = (test) => entries.filter(test).map(({ choice }) => choice);
    const named = (test) => passing(({ names }) => names.some(test));
    const exact = [
      // A short name is often another language's code: Ga is spoken in Ghana, and `ga` is Irish.
      passing(({ choice }) => choice.name === typed),
      passing(({ codes }) => codes.includes(wanted)),
      passing(({ name }) => name === wanted),
      named((name) => name === wanted),
    ];
    const parts = wanted.split(" ");
    const partial = [
      passing(({ name }) => name.startsWith(wanted)),
      named((name) => parts.every((part) => ` ${name}`.includes(` ${part}`))),
    ];
    const best = [...exact, ...partial].find((found) => found.length) ?? [];
    const meant = clearChoice(best);
    const members = passing(({ choice }) => meant?.covers.includes(choice.codes[0]));
    const inside = named((name) => name.includes(wanted));
    const matches = [...new Set([exact, meant ?? [], members, partial, inside].flat(2))];
    if (matches.length) return { matches, meant, isExact: exact.flat().length > 0 };
    // These are only offered: "Portugese", "Brazilian Portuguese".
    const guesses = [wanted, ...parts].filter((part) => part.length >= FEWEST_LETTERS_FOR_A_SLIP);
    return { matches: named((name) => guesses.some((guess) => isWithinASlip(name, guess))) };
  };
}

/** The only one, the only well-known one, or the one that covers all the others. */
function clearChoice(found) {
  const familiar = found.filter((choice) => choice.is_familiar);
  const likely = familiar.length ? familiar : found;
  return likely.find((choice) =>
    likely.every((other) => other === choice || choice.covers.includes(other.codes[0])),
  );
}

/** Whether at most one letter was dropped, added or changed, or two were swapped. */
function isWithinASlip(name, typed) {
  let same = 0;
  while (same < name.length && name[same] === typed[same]) same++;
  const [a, b] = [name.slice(same), typed.slice(same)];
  const swapped = a[1] + a[0] + a.slice(2);
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || swapped === b;
}
