// The API's documentation, drawn from its OpenAPI document.
import { html, scroller, table } from "../draw/dom.js";

const api = await (await fetch("openapi.json")).json();

function resolve(schema) {
  return schema.$ref ? api.components.schemas[schema.$ref.split("/").at(-1)] : schema;
}

function typeOf(reference) {
  const schema = resolve(reference);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.items) return `[${typeOf(schema.items)}]`;
  if (schema.additionalProperties?.type) return `{string: ${typeOf(schema.additionalProperties)}}`;
  if (!schema.properties) return schema.type ?? "any";
  const fields = Object.entries(schema.properties).map(
    ([name, field]) => `${name}: ${typeOf(field)}`,
  );
  return `{${fields.join(", ")}}`;
}

function prose(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

function fieldTable({ properties, required = [] }) {
  const rows = Object.entries(properties).map(([name, field]) => [
    html("code", {}, name),
    html("code", {}, typeOf(field).replace(/ \| null$/, "")),
    [
      required.includes(name) && "Required. ",
      prose(field.description),
      field.default !== undefined && field.default !== null && ` Default: ${field.default}.`,
    ],
  ]);
  return scroller("Fields", table([["Field"], ["Type"], ["Meaning"]], rows));
}

function tryOut(method, path, request, parameters = []) {
  const examples = Object.entries(request?.properties ?? {}).filter(([, field]) => field.examples);
  const example = Object.fromEntries(examples.map(([name, field]) => [name, field.examples[0]]));
  const body =
    request &&
    html("textarea", { "aria-label": `Body for ${path}`, rows: 2 }, JSON.stringify(example));
  const inputs = parameters.map(({ name, schema }) =>
    html("input", { name, "aria-label": name, placeholder: name, value: schema.examples?.[0] }),
  );
  const output = html("pre", { role: "status", tabindex: 0, hidden: true });

  async function send() {
    const filled = inputs.reduce(
      (url, { name, value }) => url.replace(`{${name}}`, encodeURIComponent(value)),
      path,
    );
    output.hidden = false;
    try {
      const response = await fetch(`.${filled}`, { method, body: body?.value });
      const text = await response.text();
      output.textContent = `${response.status} ${text && JSON.stringify(JSON.parse(text), null, 2)}`;
    } catch (error) {
      output.textContent = error.message;
    }
  }

  const button = html("button", { type: "button", onclick: send }, "Send");
  return [body, html("div", { class: "chips" }, inputs, button), output];
}

function operationCard(path, method, { description, requestBody, parameters, responses }) {
  const request = requestBody && resolve(requestBody.content["application/json"].schema);
  const answer = Object.values(responses)[0].content?.["application/json"].schema;
  return html(
    "section",
    { class: "card", "aria-label": `${method} ${path}` },
    html(
      "h2",
      {},
      html("span", { class: `tag colour-${+(method === "GET") * 2}` }, method),
      " ",
      path,
    ),
    html("p", {}, prose(description)),
    request && fieldTable(request),
    answer && html("p", { class: "note" }, "Answers ", html("code", {}, typeOf(answer))),
    tryOut(method, path, request, parameters),
  );
}

for (const [path, operations] of Object.entries(api.paths)) {
  for (const [method, operation] of Object.entries(operations)) {
    document.querySelector("main").append(operationCard(path, method.toUpperCase(), operation));
  }
}
