const names = new Map([["und", "Unknown"]]);
const COLOURS = 8;
const FAVOURITES = ["en", "fr", "it", "pt", "de", "es", "nl", "ru"];

export function learnNames(table) {
  for (const [code, name] of Object.entries(table)) if (code !== "und") names.set(code, name);
}

export function nameOf(code) {
  return names.get(code) ?? code;
}

/** A function from a language to its colour's class. Colours differ, and stay put as text changes. */
export function palette(codes) {
  const slots = new Map();
  const wanted = [...new Set(codes)].filter((code) => code !== "und").slice(0, COLOURS);
  const favoured = wanted.filter((code) => FAVOURITES.includes(code));
  for (const code of favoured) slots.set(code, FAVOURITES.indexOf(code));
  for (const code of wanted.filter((code) => !slots.has(code))) {
    // From the fourth on, because the first three are the letter models' usual candidates.
    let slot = 3 + ([...code].reduce((sum, letter) => 3 * sum + letter.charCodeAt(0), 0) % 5);
    while ([...slots.values()].includes(slot)) slot = (slot + 1) % COLOURS;
    slots.set(code, slot);
  }
  return (code) => (slots.has(code) ? `colour-${slots.get(code)}` : "colour-none");
}
