import { bars } from "../draw/bars.js";
import { columns } from "../draw/columns.js";
import { byId, html, note } from "../draw/dom.js";
import { percent } from "../draw/format.js";
import { nameOf, palette } from "../draw/languages.js";
import { matrix } from "../draw/matrix.js";
import { ask, newestOnly } from "./api.js";

export function startModels(known) {
  startLetters(known);
  startFollowers(known);
}

export function languageOptions(codes) {
  return codes.map((code) => html("option", { value: code }, nameOf(code)));
}

function startLetters({ letters, letter_candidates }) {
  if (!letters.length) return byId("frequencies").append(note("This model has no letter tables."));
  const menus = [byId("first-language"), byId("second-language")];
  const show = newestOnly(drawLetters);
  const load = async ({ value }) => ({ code: value, ...(await ask(`letters/${value}`)) });
  const update = () => show(Promise.all(menus.map(load)));
  const opening = [...new Set([...letter_candidates, ...letters])];
  menus.forEach((menu, place) => {
    menu.append(...languageOptions(letters.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)))));
    menu.value = opening[place] ?? opening[0];
    menu.addEventListener("change", update);
  });
  update();
}

function drawLetters(tables) {
  const colourOf = palette(tables.map(({ code }) => code));
  const pair = tables.map((table) => ({
    ...table,
    name: nameOf(table.code),
    colour: colourOf(table.code),
  }));
  const alphabet = Object.keys(pair[0].unigram);
  const series = pair.map((language) => ({ ...language, shares: Object.values(language.unigram) }));
  byId("frequencies").replaceChildren(...columns("Letter frequencies", alphabet, series));

  const chance = ({ bigram }, row, column) => bigram[alphabet[row]][alphabet[column]];
  const heatMap = (title, legend, languages, options) => {
    const describe = (row, column) => [
      html("b", {}, `P(${alphabet[column]}|${alphabet[row]})`),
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

function startFollowers({ words }) {
  const [field, menu] = [byId("followed-word"), byId("followers-language")];
  const show = newestOnly(({ followers }) => {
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
  });
  const update = () => show(ask("followers", { word: field.value, language: menu.value }));
  menu.append(...languageOptions(words));
  menu.addEventListener("change", update);
  field.addEventListener("input", update);
  update();
}
