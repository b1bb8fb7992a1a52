// Sends the examples of the API's documentation.
import { html, switcher } from "../draw/dom.js";

const SESSION = "SESSION";
const MOST_SHOWN_CHARACTERS = 100_000;
let session;

/** Fields for the address and the body, a button that sends them, and a place for the answer. */
export function tryOut(method, path, parameters, examples) {
  const body = examples && html("textarea", { "aria-label": `Body for ${path}`, rows: 3 });
  const inputs = parameters
    .filter(({ schema }) => schema.examples)
    .map(({ name, schema }) => html("input", { name, required: true, value: schema.examples[0] }));
  const output = html("pre", { role: "status", tabindex: 0, hidden: true });

  function choose(title) {
    const { value } = examples[title];
    body.value = typeof value === "string" ? value : JSON.stringify(value);
    output.hidden = true;
  }

  async function submit(event) {
    event.preventDefault();
    output.hidden = false;
    output.textContent = "Sending…";
    output.textContent = await sendInSession(method, address(path, inputs), body?.value)
      .then(shown)
      .catch(() => "The server does not answer. Is it still running?");
  }

  const titles = Object.keys(examples ?? {});
  const choices = examples && switcher("Examples", titles, titles[0], choose);
  const labelled = inputs.map((input) => html("label", {}, `${input.name} `, input));
  const button = html("button", { type: "submit" }, "Send");
  return [
    titles.length > 1 && choices,
    body,
    html("form", { class: "chips", onsubmit: submit }, labelled, button),
    output,
  ];
}

function address(path, inputs) {
  const query = new URLSearchParams();
  for (const { name, value } of inputs) {
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, value);
  }
  return `.${path}${query.size ? `?${query}` : ""}`;
}

/** All examples share one session, and another is opened once it has been forgotten. */
async function sendInSession(method, url, body) {
  const send = () =>
    fetch(url.replace(`/${SESSION}`, `/${session}`), {
      method,
      body: body?.replace(`"${SESSION}"`, `"${session}"`),
    });
  if (!url.endsWith(`/${SESSION}`) && !body?.includes(`"${SESSION}"`))
    return fetch(url, { method, body });
  const response = session && (await send());
  if (response && response.status !== 404) return response;
  ({ session } = await (await fetch("sessions", { method: "POST" })).json());
  return send();
}

async function shown(response) {
  const text = await response.text();
  const pretty = text ? JSON.stringify(JSON.parse(text), null, 2) : response.statusText;
  const cut = pretty.length > MOST_SHOWN_CHARACTERS ? "\n… (the rest is not shown)" : "";
  return `${response.status} ${pretty.slice(0, MOST_SHOWN_CHARACTERS)}${cut}`;
}
