import { html } from "../draw/dom.js";

const BYTE_ORDER_MARK = "\ufeff"; // Without it, Excel does not read UTF-8.
const SUFFIXES = /\.\w+(\.(gz|bz2|xz|zstd?))?$/i;

function csvCell(value) {
  if (typeof value === "number") return value;
  // The apostrophe keeps a spreadsheet from running the text as a formula.
  return `"${String(value)
    .replace(/^(?=\s*[=+\-@])/, "'")
    .replaceAll('"', '""')}"`;
}

function csv(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  return BYTE_ORDER_MARK + lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
}

function jsonLines(rows) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function downloadButtons(source, rows) {
  const button = (label, suffix, type, compose) => {
    const save = () => {
      const href = URL.createObjectURL(new Blob([compose(rows)], { type }));
      html("a", { href, download: `${source.replace(SUFFIXES, "")}-languages.${suffix}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    return html("button", { type: "button", onclick: save }, `Download ${label}`);
  };
  return [
    button("CSV", "csv", "text/csv", csv),
    button("JSON Lines", "jsonl", "application/jsonl", jsonLines),
  ];
}
