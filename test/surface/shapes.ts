// The shapes of docs/json.md. Their notation happens to be YAML.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { projectRoot } from "../support/repo.js";

const page = readFileSync(join(projectRoot, "docs/json.md"), "utf8");
const blocks = [...page.matchAll(/^```text\n(\w.*?)^```/gms)].map(([, block]) => block);

/** By the name of a shared shape or of a command. */
export const SHAPES = Object.fromEntries(
  Object.entries(parse(blocks.join(""))).flatMap(([names, shape]) =>
    names.split(", ").map((name) => [name, shape]),
  ),
);

const isObject = (value) => typeof value === "object" && value !== null;

function fieldsOf(shape) {
  return Object.entries(shape).flatMap(([key, inner]) =>
    key.startsWith("...") ? fieldsOf(SHAPES[key.slice(3)]) : [[key, inner]],
  );
}

/** Where a value departs from a shape. */
export function departures(value, shape, at = "data") {
  // config/event.schema.json is the shape of an event.
  if (value === null || shape === "Event") return [];
  if (shape === null) return [value].flat().some(isObject) ? [`${at} has keys that the page lacks`] : [];
  if (typeof shape === "string") return departures(value, SHAPES[shape], at);
  if (!isObject(value) || Array.isArray(value) !== Array.isArray(shape)) return [`${at} is of another kind`];
  if (Array.isArray(shape)) return value.flatMap((item) => departures(item, shape[0], `${at}[]`));
  const fields = new Map(fieldsOf(shape));
  const missing = [...fields.keys()].filter((key) => !/[?>]$/.test(key) && !(key in value));
  return [
    ...missing.map((key) => `${at}.${key} is not printed`),
    ...Object.entries(value).flatMap(([key, inner]) => {
      const listed = [key, `${key}?`, "<name>"].find((name) => fields.has(name));
      return listed
        ? departures(inner, fields.get(listed), `${at}.${key}`)
        : `${at}.${key} is not on the page`;
    }),
  ];
}
