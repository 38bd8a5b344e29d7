import { readFileSync } from "node:fs";
import { sandbox, sh } from "./repos.mjs";

const schema = JSON.parse(readFileSync(new URL("../../config/vinaya.schema.json", import.meta.url), "utf8"));
const names = schema.properties.checks.anyOf[0].propertyNames.anyOf[0].enum;

/** Rows with plain commands switch these off, so that every tool does the same work. */
export const CORE_CHECKS = { off: Object.fromEntries(names.map((name) => [name, false])) };

const plan = sh(sandbox, "git init -q blank && cd blank && vinaya check --plan --json --local --skip-full");

/** How many of them run at commit. */
export const AT_COMMIT = JSON.parse(plan).data.checks.filter(({ skipReason }) => !skipReason).length;
