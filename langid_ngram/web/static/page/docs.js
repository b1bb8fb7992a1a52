// The API's documentation, drawn from its OpenAPI document.
import { html, scroller, table } from "../draw/dom.js";
import { tryOut } from "./try-out.js";

const LONGEST_LINE = 70;

const api = await (await fetch("openapi.json")).json();

function resolve(schema) {
  return schema.$ref ? api.components.schemas[schema.$ref.split("/").at(-1)] : schema;
}

/** A type as JSON would show it. An object that is too long for a line has a field on each. */
function typeOf(reference) {
  const schema = resolve(reference);
  const { anyOf, items, prefixItems, properties, additionalProperties, required = [] } = schema;
  if (anyOf) return anyOf.map(typeOf).join(" | ");
  if (schema.enum || schema.const)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(" | ");
  if (prefixItems) return `[${prefixItems.map(typeOf).join(", ")}]`;
  if (items) return `[${typeOf(items)}, …]`;
  if (!properties)
    return additionalProperties ? `{string: ${typeOf(additionalProperties)}}` : schema.type;
  const fields = Object.entries(properties).map(
    ([name, field]) => `${name}${required.includes(name) ? "" : "?"}: ${typeOf(field)}`,
  );
  const line = `{${fields.join(", ")}}`;
  if (line.length <= LONGEST_LINE) return line;
  return `{${`\n${fields.join(",\n")}`.replaceAll("\n", "\n  ")}\n}`;
}

function answerTypes(schema) {
  return (schema.anyOf ?? [schema]).map(typeOf).join("\nor, for a batch:\n");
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

/** The fields that go in the address, after a question mark. */
function querySchema(parameters) {
  const fields = parameters.filter((parameter) => parameter.in === "query");
  const properties = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]));
  return fields.length > 0 && { properties };
}

function operationCard(path, method, { description, requestBody, parameters = [], responses }) {
  const content = requestBody?.content ?? {};
  const fields = content["application/json"]?.schema ?? querySchema(parameters);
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
    fields && fieldTable(fields),
    html("p", { class: "note" }, answer ? "It answers:" : "It answers 204, with no body."),
    answer && html("pre", { class: "schema", tabindex: 0 }, answerTypes(answer)),
    tryOut(method, path, parameters, Object.values(content)[0]?.examples),
  );
}

for (const [path, operations] of Object.entries(api.paths)) {
  for (const [method, operation] of Object.entries(operations)) {
    document.querySelector("main").append(operationCard(path, method.toUpperCase(), operation));
  }
}
