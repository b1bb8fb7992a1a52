import { html, svg } from "./dom.js";
import { inspectable } from "./inspect.js";

/**
 * A heat map. `cell(row, column)` gives {strength, colour, round}, with a strength from 0
 * to 1, or nothing. With `sized`, strength shows as a mark's area; otherwise as its depth.
 */
export function matrix({ label, rows, columns, cell, describe, size = 14, sized = false }) {
  const margin = 8 + 6 * Math.max(...rows.map((name) => name.length));
  const slanted = columns.some((name) => name.length * 6 > size);
  const top = slanted ? 26 : 15;
  const x = (column) => margin + column * size;
  const y = (row) => top + row * size;
  const [width, height] = [x(columns.length) + 1, y(rows.length) + 1];

  const marks = [];
  let strongest = { strength: -1, index: 0 };
  for (let index = 0; index < rows.length * columns.length; index++) {
    const [row, column] = place(index);
    const found = cell(row, column);
    if (!found) continue;
    if (found.strength > strongest.strength) strongest = { ...found, index };
    marks.push(mark(found, x(column + 0.5), y(row + 0.5), size, sized));
  }

  function place(index) {
    return [Math.floor(index / columns.length), index % columns.length];
  }

  const heading = (name, column) => {
    const turn = `translate(${x(column + 0.5)} ${top - 4}) rotate(${slanted ? -90 : 0})`;
    return svg("text", { class: slanted ? "centred" : "middle", transform: turn }, name);
  };
  const cursor = svg("rect", { class: "cursor", width: size, height: size, rx: 2 });
  const ground = { x: margin, y: top, width: width - margin - 1, height: height - top - 1, rx: 3 };
  const picture = svg(
    "svg",
    { class: "matrix", viewBox: `0 0 ${width} ${height}` },
    svg("rect", { class: "ground", ...ground }),
    columns.map(heading),
    rows.map((name, row) =>
      svg("text", { class: "end centred", x: margin - 4, y: y(row + 0.5) }, name),
    ),
    marks,
    cursor,
  );
  return inspectable(html("div", { class: "scroller", tabindex: -1 }, picture), {
    label,
    count: rows.length * columns.length,
    columns: columns.length,
    first: strongest.index,
    locate(event) {
      const box = picture.getBoundingClientRect();
      const column = Math.floor((((event.clientX - box.left) * width) / box.width - margin) / size);
      const row = Math.floor((((event.clientY - box.top) * height) / box.height - top) / size);
      return row in rows && column in columns ? row * columns.length + column : undefined;
    },
    cursor,
    show(index) {
      const [row, column] = place(index);
      cursor.setAttribute("transform", `translate(${x(column)} ${y(row)})`);
      return describe(row, column);
    },
  });
}

function mark({ strength, colour, round }, x, y, size, sized) {
  const side = (size - 1) * (sized ? Math.sqrt(strength) : 1);
  return svg("rect", {
    class: `mark ${colour}`,
    x: x - side / 2,
    y: y - side / 2,
    width: side,
    height: side,
    rx: round ? side : 1.5,
    "fill-opacity": sized ? 1 : strength,
  });
}
