import { bars } from "../draw/bars.js";
import { columns } from "../draw/columns.js";
import { byId, html, note } from "../draw/dom.js";
import { percent } from "../draw/format.js";
import { nameOf, palette } from "../draw/languages.js";
import { matrix } from "../draw/matrix.js";
import { ask, newestOnly } from "./api.js";
import { remember } from "./memory.js";
import { showProblem } from "./problems.js";

const OPENING_WORD = "very";

export function startModels(known) {
  const save = remember("models", ["word"], (state) => restorers.forEach((each) => each?.(state)));
  const restorers = [startLetters(known, save), startFollowers(known, save)];
}

export function languageOptions(codes) {
  return codes.map((code) => html("option", { value: code }, nameOf(code)));
}

/** Chooses what an address asks for, or says why not. */
function choose(menu, wanted, usual, kind) {
  const isOffered = [...menu.options].some(({ value }) => value === wanted);
  menu.value = isOffered ? wanted : usual;
  if (wanted && !isOffered)
    showProblem(`There is no ${kind} of “${nameOf(wanted)}”, so ${nameOf(usual)} is shown.`);
}

/** Gives a function that shows a remembered state. */
function startLetters({ letters, letter_candidates }, save) {
  if (!letters.length) return byId("frequencies").append(note("This model has no letter tables."));
  const menus = [byId("first-language"), byId("second-language")];
  const results = () => [byId("frequencies"), byId("heat-maps")];
  const show = newestOnly(drawLetters, { results, again: update });
  const load = async ({ value }) => ({ code: value, ...(await ask(`letters/${value}`)) });

  function update() {
    save({ compare: menus.map(({ value }) => value).join() });
    show(Promise.all(menus.map(load)));
  }

  for (const menu of menus) {
    menu.append(...languageOptions(letters.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)))));
    menu.addEventListener("change", update);
  }
  const opening = [...new Set([...letter_candidates, ...letters])];
  return ({ compare = "" }) => {
    menus.forEach((menu, place) =>
      choose(menu, compare.split(",")[place], opening[place] ?? opening[0], "letter table"),
    );
    update();
  };
}

function drawLetters(tables) {
  // Always blue and orange: two languages' own colours may be too alike for the smallest marks.
  const pair = tables.map((table, place) => ({
    ...table,
    name: nameOf(table.code),
    colour: `colour-${place}`,
  }));
  const alphabet = Object.keys(pair[0].unigram);
  const series = pair.map((language) => ({ ...language, shares: Object.values(language.unigram) }));
  byId("frequencies").replaceChildren(...columns("Letter frequencies", alphabet, series));

  const chance = ({ bigram }, row, column) => bigram[alphabet[row]][alphabet[column]];
  const heatMap = (title, legend, languages, options) => {
    const describe = (row, column) => [
      html("b", {}, `${alphabet[column]} after ${alphabet[row]}`),
      " ",
      languages
        .map((language) => `${language.name} ${percent(chance(language, row, column))}`)
        .join(" · "),
    ];
    const map = matrix({ label: title, rows: alphabet, columns: alphabet, describe, ...options });
    return html("div", {}, html("h3", {}, title), html("ul", { class: "legend" }, legend), map);
  };
  const key = (kind, text) => html("li", {}, html("i", { class: kind }), text);

  const maps = pair.map((language) => {
    const cell = (row, column) => ({
      strength: chance(language, row, column) ** 0.6,
      colour: language.colour,
    });
    return heatMap(language.name, key(`ramp ${language.colour}`, "never to always"), [language], {
      cell,
    });
  });
  const difference = (row, column) => {
    const gap = chance(pair[0], row, column) - chance(pair[1], row, column);
    return {
      strength: Math.min(2.5 * Math.abs(gap), 1),
      colour: pair[+(gap < 0)].colour,
      round: gap < 0,
    };
  };
  const legend = pair.map(({ name, colour }, place) =>
    key(`fill-0 ${colour} ${place ? "round" : ""}`, `likelier in ${name}`),
  );
  maps.push(heatMap("The difference", legend, pair, { cell: difference, sized: true }));
  byId("heat-maps").replaceChildren(...maps);
}

/** Gives a function that shows a remembered state. */
function startFollowers({ words }, save) {
  const [field, menu] = [byId("followed-word"), byId("followers-language")];
  const show = newestOnly(draw, { results: () => [byId("followers")], again: update });

  function draw({ followers }) {
    const colour = palette([menu.value])(menu.value);
    const items = followers.map(({ word, share }) => ({
      label: word,
      share,
      text: percent(share),
      colour,
    }));
    const nothing = field.value.trim()
      ? "The model has seen nothing after that word."
      : "Type a word.";
    byId("followers").replaceChildren(items.length ? bars(items, items[0].share) : note(nothing));
  }

  function update() {
    save({ word: field.value, words: menu.value });
    show(ask("followers", { word: field.value, language: menu.value }));
  }

  menu.append(...languageOptions(words));
  menu.addEventListener("change", update);
  field.addEventListener("input", update);
  return (state) => {
    field.value = state.word ?? OPENING_WORD;
    choose(menu, state.words, words[0], "word model");
    update();
  };
}
