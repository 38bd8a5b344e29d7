// Cuts GitHub's OpenAPI description down to the operations that Vinaya calls, for the tests' loopback GitHub.
import { readFileSync, writeFileSync } from "node:fs";

const OPERATIONS = [
  "git/get-ref",
  "issues/add-assignees",
  "issues/add-labels",
  "issues/create",
  "issues/create-comment",
  "issues/create-label",
  "issues/get",
  "issues/get-label",
  "issues/list-comments",
  "issues/list-events-for-timeline",
  "issues/list-for-repo",
  "issues/list-milestones",
  "issues/remove-label",
  "issues/update",
  "issues/update-comment",
  "pulls/create",
  "pulls/get",
  "pulls/list",
  "pulls/list-files",
  "pulls/request-reviewers",
  "pulls/update",
  "repos/get",
  "repos/get-content",
  "repos/list-pull-requests-associated-with-commit",
  "users/get-authenticated",
];
const ANNOTATION = /^(description|title|examples?|default|deprecated|discriminator|readOnly|x-.*)$/;

const [path] = process.argv.slice(2);
if (path === undefined) {
  console.error("Usage: node scripts/extract-openapi.mjs <@octokit/openapi>/generated/api.github.com.json");
  process.exit(2);
}
const source = JSON.parse(readFileSync(path, "utf8"));
const schemas = {};

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const follow = (node) =>
  node.$ref === undefined
    ? node
    : node.$ref
        .split("/")
        .slice(1)
        .reduce((parent, key) => parent[key], source);

/** An OpenAPI 3.0 schema as plain JSON Schema, which has no `nullable`. */
function convert({ nullable, ...schema }) {
  const kept = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (ANNOTATION.test(keyword)) continue;
    if (keyword === "$ref") kept.$ref = include(value);
    else if (keyword === "properties") kept.properties = mapValues(value, convert);
    else if (/^(all|any|one)Of$/.test(keyword)) kept[keyword] = value.map(convert);
    else if (/^(items|not|additionalProperties)$/.test(keyword) && typeof value === "object") {
      kept[keyword] = convert(value);
    } else kept[keyword] = value;
  }
  return nullable ? { anyOf: [kept, { type: "null" }] } : kept;
}

function include($ref) {
  const name = $ref.split("/").at(-1);
  if (!(name in schemas)) {
    // The name is taken first, because a schema may refer to itself.
    schemas[name] = {};
    schemas[name] = convert(follow({ $ref }));
  }
  return `#/schemas/${name}`;
}

function jsonSchemaOf(message) {
  const schema = message && follow(message).content?.["application/json"]?.schema;
  return schema ? convert(schema) : null;
}

function parametersIn(place, operation) {
  const parameters = (operation.parameters ?? []).map(follow).filter((parameter) => parameter.in === place);
  return {
    type: "object",
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, convert(schema)])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  };
}

const operations = {};
for (const [route, methods] of Object.entries(source.paths)) {
  for (const [method, operation] of Object.entries(methods)) {
    if (!OPERATIONS.includes(operation.operationId)) continue;
    operations[operation.operationId] = {
      method: method.toUpperCase(),
      route,
      path: parametersIn("path", operation),
      query: parametersIn("query", operation),
      body: jsonSchemaOf(operation.requestBody),
      replies: mapValues(operation.responses, jsonSchemaOf),
    };
  }
}

const missing = OPERATIONS.filter((id) => !(id in operations));
if (missing.length > 0) {
  console.error(`${path} does not describe ${missing.join(", ")}.`);
  process.exit(1);
}

// One entry a line keeps the file short and its diffs readable.
const lines = (entries) =>
  Object.keys(entries)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${JSON.stringify(entries[name])}`)
    .join(",\n");
const credit = `Extracted from @octokit/openapi ${source.info.version}. See openapi.LICENSE.`;
writeFileSync(
  new URL("../test/support/github/openapi.json", import.meta.url),
  `{"$comment":"${credit}",\n"operations":{\n${lines(operations)}\n},\n"schemas":{\n${lines(schemas)}\n}}\n`,
);
