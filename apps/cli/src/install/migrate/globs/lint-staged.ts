// lint-staged's globs are micromatch's, as Vinaya's are. They differ in where they start and in plain names.
import { posix } from "node:path";
import { literalGlob } from "../../../../../../checks/kit/index.js";
import { filesOnly } from "./shapes.js";

/** The `include` for a pattern of the config in `folder`, or `undefined` when it can match no file. */
export function lintStagedGlobs(pattern: string, folder: string): string[] | undefined {
  const negated = /^!(?!\()/.test(pattern);
  const [, climb = "", rest = ""] =
    /^(?:\.\/)?((?:\.\.\/)*)(.*)$/s.exec(pattern.slice(negated ? 1 : 0)) ?? [];
  const start = posix.join(folder, climb, ".").replace(/^\.$/, "");
  if (/^$|^\/|\/$/.test(rest) || start.startsWith("..")) return undefined;

  const base = start === "" ? "" : literalGlob(start);
  const way = pattern.includes("/") ? `${base}/` : base && `${base}/**/`;
  // Vinaya reads `(shop)` as part of a name, and lint-staged as a group.
  const glob = filesOnly(way + rest.replace(/(?<![\\?*+@!])\((?=[^()|]*\))/g, "@("));
  // It also takes a file whose path is the pattern itself, as in `app/(shop)/page.tsx`.
  const itself = /^[^*?]*\([^*?]*$/.test(pattern) ? [filesOnly(base + literalGlob(rest))] : [];
  return negated ? [base === "" ? "*" : `${base}/`, `!${glob}`] : [glob, ...itself];
}
