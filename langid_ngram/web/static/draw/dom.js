// Everything is built here, from text nodes and never from markup, so users' text stays text.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") {
      for (const property of Object.keys(value))
        element.style.setProperty(property, value[property]);
    } else if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

/** Scrolls no more than it takes to show the element, or its top if it is taller than the window. */
export function reveal(element) {
  element.scrollIntoView({ block: element.offsetHeight > innerHeight ? "start" : "nearest" });
}

export function card(title, caption, ...content) {
  return html("section", { class: "card" }, html("h2", {}, title), note(caption), content);
}

export function note(text) {
  return text && html("p", { class: "note" }, text);
}

/** A table. A column is [heading, class], and a row is a list of cells. */
export function table(columns, rows) {
  const head = columns.map(([heading, kind]) => html("th", { scope: "col", class: kind }, heading));
  const body = rows.map((cells) => tableRow(columns, cells));
  return html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body));
}

export function tableRow(columns, cells) {
  return html(
    "tr",
    {},
    cells.map((cell, index) => html("td", { class: columns[index][1] }, cell)),
  );
}

/** What is wider than the screen scrolls by itself, and can be reached by keyboard. */
export function scroller(label, content) {
  return html(
    "div",
    { class: "scroller", role: "group", "aria-label": label, tabindex: 0 },
    content,
  );
}

/** Buttons of which one is pressed. `choose` is called with the first choice too. */
export function switcher(label, choices, first, choose) {
  const press = (chosen) => {
    buttons.forEach((button, index) => (button.ariaPressed = choices[index] === chosen));
    choose(chosen);
  };
  const buttons = choices.map((choice) =>
    html("button", { type: "button", onclick: () => press(choice) }, choice),
  );
  press(first);
  return html("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}

/** Draws `size` items, and a button that draws as many more. */
export function paged(items, size, container, draw) {
  let shown = 0;
  const more = html("button", { type: "button", class: "more", onclick: goOn });
  // Reading goes on at the first new item, and the button may be gone by then.
  function goOn() {
    const first = shown;
    showMore();
    container.children[first].tabIndex = -1;
    container.children[first].focus();
  }
  function showMore() {
    container.append(...items.slice(shown, (shown += size)).map(draw));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    more.hidden = shown >= items.length;
  }
  showMore();
  return [container, more];
}
