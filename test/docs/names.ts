// Whatever a page sets in code as a single name must exist: a code, check, key, variable, script or source file.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { knownCodes } from "../../apps/cli/src/commands/code-tables.js";
import { agentGuards, builtinChecks } from "../../checks/registry.js";
import manifest from "../../package.json";
import { projectRoot } from "../support/repo.js";
import { FOREIGN_NAMES } from "./exceptions.js";

/** The words of the product, less its comments and the code spans of its own manual, which prove nothing. */
function vocabulary() {
  const sources = ["apps", "checks", "config"]
    .flatMap((folder) => readdirSync(join(projectRoot, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".schema.json"))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  const code = sources.join("\n").replace(/^\s*(\/\/|\/?\*).*$|\\?`[\w.-]+\\?`/gm, "");
  return new Set([...code.match(/\w[\w-]*/g), ...code.match(/\w+/g), ...knownCodes(), ...FOREIGN_NAMES]);
}

const WORDS = vocabulary();
const CODES = new Set(knownCodes());
const CHECKS = new Set([...builtinChecks, ...agentGuards].map(({ name }) => name));
const isKebab = (span) => /^[a-z]+(-[a-z0-9]+)+$/.test(span);
const isCompound = (span) =>
  isKebab(span) || /^[a-z]+[A-Z]\w+$|^[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)+$/.test(span);

export function nameFaults({ text, spans, columns }) {
  const under = (headings) =>
    columns.filter(({ heading }) => headings.test(heading)).flatMap(({ spans }) => spans.filter(isKebab));
  const missing = (names, exists, what) =>
    [...new Set(names)].filter((name) => !exists(name)).map((name) => `${name}: ${what}`);
  return [
    ...missing(
      [...spans.filter(isCompound), ...(text.match(/\bVINAYA_\w+/g) ?? [])],
      (name) => WORDS.has(name),
      "the source has no such name",
    ),
    ...missing(
      under(/^(Codes?|Refusal|`(error\.)?code`)$/),
      (name) => CODES.has(name) || FOREIGN_NAMES.includes(name),
      "vinaya explain knows no such code",
    ),
    ...missing(under(/^Check$/), (name) => CHECKS.has(name), "no such check"),
    ...missing(
      spans.flatMap((span) => /^npm run ([\w:]+)/.exec(span)?.[1] ?? []),
      (name) => name in manifest.scripts || FOREIGN_NAMES.includes(`npm run ${name}`),
      "package.json has no such script",
    ),
    ...missing(
      spans.flatMap((span) => /(?<=^| )(apps|checks|config|scripts|test)\/[\w./-]+$/.exec(span)?.[0] ?? []),
      (path) => existsSync(join(projectRoot, path)) || FOREIGN_NAMES.includes(path),
      "no such file",
    ),
  ];
}
