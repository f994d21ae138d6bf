/** The API's description as a page to read. */

import { h } from "./dom.js";

const { info, tags, paths, components } = await (await fetch("openapi.json")).json();
const SERVER = new URL(".", location.href).href.slice(0, -1);
const FIRST_STEPS = [
  [
    "Send a document to the folder “demo”, which is made if need be, and wait for its result.",
    `curl '${SERVER}/api/extract?wait=60' -F document=@invoice.pdf -F folderHash=demo`,
  ],
  [
    "Or send many without waiting, then poll the folder until hasPending is false.",
    `curl '${SERVER}/api/folders/demo/results?view=summary'`,
  ],
  ["Search what was read.", `curl '${SERVER}/api/search?q=total'`],
  [
    "Download the folder's values as a spreadsheet.",
    `curl '${SERVER}/api/folders/demo/export.xlsx' -OJ`,
  ],
];
/** @type {Record<string, string>} */
const PATH_EXAMPLES = { folder: "demo", id: "1", number: "1" };
/** @type {Record<string, string>} the parameters that a route cannot do without */
const QUERY_EXAMPLES = { q: "total", job_id: "$JOB_ID", url: "https://example.org/feed.xml" };

/** @type {(schema: any) => string | undefined} */
const nameOf = (schema) => schema?.$ref?.split("/").pop();
/** @type {(schema: any) => any} */
const exampleOf = (schema) => (components.schemas[nameOf(schema) ?? ""] ?? schema)?.examples?.[0];
/** @type {(text: string) => Element} */
const block = (text) => h("pre", {}, h("code", {}, text));
/** @type {(example: unknown) => Element[]} */
const jsonBlocks = (example) => (example ? [block(JSON.stringify(example, null, 2))] : []);
/** @type {(title: string) => string} */
const anchorOf = (title) => title.replace(/\W+/g, "-");

/**
 * @param {any} schema
 * @returns {(string | Element)[]}
 */
function typeOf(schema) {
  const name = nameOf(schema);
  if (name) return [h("a", { href: `#${anchorOf(name)}` }, name)];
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

/** @param {Record<string, any>} [content] */
function bodyArguments(content = {}) {
  const [[type, { schema }] = ["", {}]] = Object.entries(content);
  const example = exampleOf(schema);
  if (!example) return [];
  if (type === "application/json")
    return [`-H 'Content-Type: ${type}'`, `-d '${JSON.stringify(example)}'`];
  const { properties } = components.schemas[nameOf(schema) ?? ""];
  return Object.entries(example).map(
    ([name, value]) => `-F ${name}=${properties[name].format === "binary" ? "@" : ""}${value}`,
  );
}

/**
 * What only the caller knows, such as a file's hash, stands as a variable of the shell.
 * @param {any} operation
 */
function commandOf({ method, path, parameters, requestBody, responses }) {
  const filled = path.replace(
    /{(\w+)}/g,
    (/** @type {string} */ _, /** @type {string} */ name) =>
      PATH_EXAMPLES[name] ?? `$${name.toUpperCase()}`,
  );
  const query = parameters
    .filter((/** @type {any} */ { name }) => name in QUERY_EXAMPLES)
    .map((/** @type {any} */ { name }) => `${name}=${QUERY_EXAMPLES[name]}`)
    .join("&");
  const [type = "text/"] = Object.keys(responses[200]?.content ?? {});
  const isFile = !/^text\/|json$/.test(type);
  const words = [
    `curl ${method === "GET" ? "" : `-X ${method} `}"${SERVER}${filled}${query && `?${query}`}"`,
    ...bodyArguments(requestBody?.content),
    ...(isFile ? ["-OJ"] : []),
  ];
  return words.join(" ");
}

/** @type {(title: string, summary: string, rows: Element[], examples: Element[]) => Element} */
const card = (title, summary, rows, examples) =>
  h(
    "section",
    { class: "card", id: anchorOf(title) },
    h("h3", {}, h("code", {}, title)),
    summary,
    h("dl", { class: "values" }, ...rows),
    ...examples,
  );

/** @param {any} operation */
function operationCard(operation) {
  const { method, path, summary, parameters, requestBody, responses } = operation;
  const asked = parameters.filter((/** @type {any} */ each) => each.in === "query");
  const rows = [
    ...asked.map((/** @type {any} */ { name, schema }) =>
      row(`?${name}`, h("code", {}, ...typeOf(schema)), ` ${schema.description ?? ""}`),
    ),
    ...(requestBody ? [row("body", ...bodyOf(requestBody.content))] : []),
    ...Object.entries(responses).map(([status, { description, content }]) =>
      row(status, `${description} `, ...bodyOf(content)),
    ),
  ];
  const reply = Object.entries(responses)
    .filter(([status]) => status.startsWith("2"))
    .map(([, { content }]) => exampleOf(content?.["application/json"]?.schema))
    .find(Boolean);
  const examples = [block(commandOf(operation)), ...jsonBlocks(reply)];
  return card(`${method} ${path}`, summary, rows, examples);
}

/** @param {[string, any]} named */
function schemaCard([name, schema]) {
  const rows = Object.entries(schema.properties ?? { "": schema }).map(([key, each]) =>
    row(!key || schema.required?.includes(key) ? key : `${key}?`, ...typeOf(each)),
  );
  return card(name, schema.description ?? "", rows, jsonBlocks(exampleOf(schema)));
}

/**
 * @param {string} title
 * @param {Element[]} cards
 * @param {string[]} labels of the cards, in the contents
 */
function addSection(title, cards, labels) {
  const links = cards.map(({ id }, index) =>
    h("li", {}, h("a", { href: `#${id}` }, labels[index])),
  );
  const entry = h("details", {}, h("summary", {}, title), h("ul", {}, ...links));
  document.querySelector("nav ul")?.append(h("li", {}, entry));
  document
    .querySelector("main")
    ?.append(h("section", { class: "stack" }, h("h2", {}, title), ...cards));
}

document.querySelector("h1")?.prepend(`${info.title} ${info.version}: `);
document
  .getElementById("start")
  ?.append(...FIRST_STEPS.map(([text, command]) => h("div", {}, text, block(command))));
const operations = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, each]) => ({
    ...each,
    path,
    method: method.toUpperCase(),
  })),
);
for (const { name } of tags) {
  const own = operations.filter((each) => each.tags.includes(name));
  addSection(
    name,
    own.map(operationCard),
    own.map((each) => each.summary),
  );
}
const schemas = Object.entries(components.schemas);
addSection("Schemas", schemas.map(schemaCard), Object.keys(components.schemas));
// The browser looked for the address's anchor before it was drawn.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
