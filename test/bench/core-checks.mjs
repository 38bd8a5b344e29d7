import { readFileSync } from "node:fs";

const schema = JSON.parse(readFileSync(new URL("../../config/vinaya.schema.json", import.meta.url), "utf8"));
const names = schema.properties.checks.anyOf[0].propertyNames.anyOf[0].enum;

/** Rows with plain commands switch these off, so that every tool does the same work. */
export const CORE_CHECKS = { off: Object.fromEntries(names.map((name) => [name, false])) };
