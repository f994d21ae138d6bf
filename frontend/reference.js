/** The API's description as a page to read. */

import { h } from "./dom.js";

/**
 * @param {any} schema
 * @returns {(string | Element)[]}
 */
function typeOf(schema) {
  const name = schema.$ref?.split("/").pop();
  if (name) return [h("a", { href: `#${name}` }, name)];
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives)
    return alternatives.flatMap((/** @type {any} */ each) => [" or ", ...typeOf(each)]).slice(1);
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  if (typeof schema.additionalProperties === "object")
    return ["object of ", ...typeOf(schema.additionalProperties)];
  return [String(schema.const ?? schema.enum?.join(" | ") ?? schema.format ?? schema.type)];
}

/** @type {(label: string, ...content: (string | Element)[]) => Element} */
const row = (label, ...content) =>
  h("div", {}, h("dt", {}, label), h("dd", {}, h("span", {}, ...content)));

/** @param {Record<string, any>} [content] */
function bodyOf(content = {}) {
  const [first] = Object.values(content);
  const types = Object.keys(content).filter(
    (each, _, all) => all.length > 1 || each !== "application/json",
  );
  return [h("code", {}, ...(first?.schema ? typeOf(first.schema) : [])), ` ${types.join(", ")}`];
}

/** @type {(title: string, summary: string, rows: Element[]) => Element} */
const card = (title, summary, rows) =>
  h(
    "section",
    { class: "card", id: title },
    h("h2", {}, h("code", {}, title)),
    summary,
    h("dl", { class: "values" }, ...rows),
  );

/** @type {(title: string, operation: any) => Element} */
function operationCard(title, { summary, parameters, requestBody, responses }) {
  const asked = parameters.filter((/** @type {any} */ each) => each.in === "query");
  return card(title, summary, [
    ...asked.map((/** @type {any} */ { name, schema }) =>
      row(`?${name}`, ...typeOf(schema), ` ${schema.description ?? ""}`),
    ),
    ...(requestBody ? [row("body", ...bodyOf(requestBody.content))] : []),
    ...Object.entries(responses).map(([status, { description, content }]) =>
      row(status, `${description} `, ...bodyOf(content)),
    ),
  ]);
}

const { info, paths, components } = await (await fetch("openapi.json")).json();
const operations = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, each]) =>
    operationCard(`${method.toUpperCase()} ${path}`, each),
  ),
);
const shapes = Object.entries(components.schemas).map(([name, schema]) => {
  const keys = Object.entries(schema.properties ?? { "": schema });
  const label = (/** @type {string} */ key) =>
    !key || schema.required?.includes(key) ? key : `${key}?`;
  return card(
    name,
    schema.description ?? "",
    keys.map(([key, each]) => row(label(key), ...typeOf(each))),
  );
});
const source = h("a", { href: "openapi.json" }, "openapi.json");
const top = [
  h("h1", {}, `${info.title} ${info.version}: HTTP API`),
  h("p", {}, `${info.description} `, source),
];
document
  .querySelector("main")
  ?.append(h("div", { class: "stack" }, ...top, ...operations, ...shapes));
