import { byId } from "../draw/dom.js";
import { learnNames } from "../draw/languages.js";

/** The report's facts, then its rows. */
export function readReport() {
  const data = JSON.parse(byId("data").textContent);
  learnNames(data[0].names);
  return data;
}
