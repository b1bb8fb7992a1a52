// How one file is to be read: the options of `classify`, as controls.
import { html } from "../draw/dom.js";

const WHOLE_LINES = "lines";
const LONGEST_NAME = 60;
const FIRST_ROWS = [
  ["true", "A header"],
  ["false", "Data"],
];
const ENCODINGS = [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16 (Excel's Unicode text)"],
  ["utf-16-le", "UTF-16, unmarked (utf-16-le)"],
  ["utf-16-be", "UTF-16, unmarked (utf-16-be)"],
  ["utf-32", "UTF-32"],
  ["cp1252", "Western European (cp1252)"],
  ["cp1250", "Central European (cp1250)"],
  ["cp1251", "Cyrillic (cp1251)"],
  ["cp1253", "Greek (cp1253)"],
  ["cp1254", "Turkish (cp1254)"],
  ["cp1255", "Hebrew (cp1255)"],
  ["cp1256", "Arabic (cp1256)"],
  ["cp1257", "Baltic (cp1257)"],
  ["cp874", "Thai (cp874)"],
  ["cp932", "Japanese (Shift JIS)"],
  ["gb18030", "Simplified Chinese (GB 18030)"],
  ["cp950", "Traditional Chinese (Big5)"],
  ["cp949", "Korean (cp949)"],
  ["mac-roman", "Mac Roman"],
];

/** `onChange` is called when the user changes any of them. */
export function fileOptions(onChange) {
  const sheet = html("select");
  const column = html("select");
  const encoding = html("select", {}, ENCODINGS.map(option));
  const header = html("select", {}, FIRST_ROWS.map(option));
  const [loneHeader, replace, skip, split] = Array.from({ length: 4 }, checkbox);
  const label = (...parts) => html("label", {}, parts);
  const row = (...labels) => html("div", { class: "file-options" }, labels);
  const headerLabel = label("First row", header);
  const choices = row(label("Sheet to read", sheet), label("Column of text", column), headerLabel);
  const more = html(
    "details",
    {},
    html("summary", {}, "How to read it"),
    row(
      label("Encoding (--encoding)", encoding),
      label(loneHeader, "Its only column has a heading (--header)"),
      label(replace, "Replace stray bytes (--errors replace)"),
      label(skip, "Skip broken records (--on-error skip)"),
      label(split, "Cut prose into sentences (--split)"),
    ),
  );
  let columns = [];
  let isTable = false;

  function offer(select, items) {
    select.replaceChildren(...[["", "Choose…"], ...items].map(option));
    select.options[0].disabled = true;
    select.parentElement.hidden = !items.length;
    headerLabel.hidden = column.parentElement.hidden || !isTable;
    loneHeader.parentElement.hidden = !column.parentElement.hidden;
    choices.hidden = sheet.parentElement.hidden && column.parentElement.hidden;
  }

  /** A name is safest, as a title may stand above the table. Not every column has its own. */
  function chosenColumn() {
    if (!column.value) return { header: loneHeader.checked };
    if (column.value === WHOLE_LINES) return { lines: true };
    const name = columns[column.value - 1];
    const isOwn = name.trim() && columns.indexOf(name) === columns.lastIndexOf(name);
    if (!isTable || (isOwn && header.value === "true")) return { column: name };
    return { column: column.value, header: header.value };
  }

  function query() {
    return {
      sheet: sheet.value,
      encoding: encoding.value,
      errors: replace.checked && "replace",
      on_error: skip.checked && "skip",
      split: split.checked,
      ...chosenColumn(),
    };
  }

  /** Takes what a refusal lists. Gives what is left to choose, if that is all that it asks. */
  function learn(refusal) {
    if (refusal.sheets) {
      const items = refusal.sheets.map((name) => [name, name]);
      offer(sheet, items);
      return "This workbook has several sheets. Choose the one to read.";
    }
    if (!refusal.columns?.length) {
      more.open ||= /--encoding|, (line|cell) /.test(refusal.detail);
      return "";
    }
    ({ columns, is_table: isTable } = refusal);
    const shown = (name, at) => name.trim().slice(0, LONGEST_NAME) || `Column ${at + 1}`;
    const items = columns.map((name, at) => [at + 1, shown(name, at)]);
    if (refusal.detail.includes("--lines")) items.push([WHOLE_LINES, "None: judge whole lines"]);
    offer(column, items);
    return "This file holds records. Choose the column that has the text.";
  }

  function changed({ target }) {
    // The columns' names were read from another sheet, or misread in another encoding.
    const areMisread = target === encoding && /[^ -~]/.test(columns.join(""));
    if (target === sheet || areMisread) offer(column, []);
    onChange();
  }

  offer(sheet, []);
  offer(column, []);
  for (const part of [choices, more]) part.addEventListener("change", changed);
  return { elements: [choices, more], query, learn };
}

function checkbox() {
  return html("input", { type: "checkbox" });
}

function option([value, label]) {
  return html("option", { value }, label);
}
