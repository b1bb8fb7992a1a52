import { html } from "../draw/dom.js";
import { recalled, remember } from "./address.js";

/**
 * Shows a list `size` items at a time, and remembers the page as `name`. `draw(items)` gives a
 * page's content. Call `show(items)` for each new list, with an item's index to open at that one.
 */
export function pager(name, size, noun, draw) {
  const body = html("div", { class: "paged" });
  const status = html("span", { class: "note", role: "status" });
  const button = (text, step) =>
    html("button", { type: "button", onclick: () => turnTo(page + step) }, text);
  const [previous, next] = [button("Previous", -1), button("Next", 1)];
  const controls = html("div", { class: "pager" }, status, previous, next);
  let items;
  let page;

  function turnTo(wanted) {
    const last = Math.max(Math.ceil(items.length / size) - 1, 0);
    page = Math.max(0, Math.min(wanted, last));
    remember(name, page + 1, 1);
    const shown = items.slice(page * size, (page + 1) * size);
    const [from, to, all] = [page * size + 1, page * size + shown.length, items.length].map((n) =>
      n.toLocaleString("en"),
    );
    status.textContent = items.length ? `${noun} ${from} to ${to} of ${all}` : "Nothing matches.";
    // A button that is really disabled would lose the focus.
    [previous.ariaDisabled, next.ariaDisabled] = [page === 0, page === last];
    previous.hidden = next.hidden = last === 0;
    const top = controls.getBoundingClientRect().top;
    body.replaceChildren(html("div", {}, shown.length > 0 && draw(shown)));
    if (body.isConnected && body.getBoundingClientRect().top < top) body.scrollIntoView();
  }

  function show(list, index = -1) {
    const usual = items ? 0 : (parseInt(recalled(name)) || 1) - 1;
    items = list;
    turnTo(index < 0 ? usual : Math.floor(index / size));
  }

  return { element: html("div", { class: "pages" }, controls, body), show };
}
