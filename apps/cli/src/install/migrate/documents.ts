import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LineCounter, parseDocument } from "yaml";
import { type Fields, isFields } from "../../../../../checks/formats/json.js";
import { cleanText, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { errorText } from "../../system/files.js";

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;

export function unreadable(place: string, why: string, hint?: string): Outcome<never> {
  return failure(
    "source-unreadable",
    `${place}: ${why.replace(/\.$/, "")}. Nothing was changed.`,
    hint ?? "Correct that file, and run this again.",
  );
}

export function readText(repo: Repo, path: string): string {
  return cleanText(readFileSync(join(repo.root, path)));
}

/** Reads a file that holds one mapping, as YAML, JSON or JSON with comments. */
export function readMapping(repo: Repo, path: string): Outcome<Fields> {
  const text = readText(repo, path);
  if (text.includes("\0")) return unreadable(`${path}:1`, "The file is not UTF-8 text", "Save it as UTF-8.");
  const bare = /\.jsonc?$/.test(path)
    ? text.replace(STRING_OR_COMMENT, (found, quoted?: string) => quoted ?? found.replace(/./g, " "))
    : text;
  const lineCounter = new LineCounter();
  const document = parseDocument(bare, { lineCounter, prettyErrors: false, merge: true });
  const [slip] = document.errors;
  if (slip !== undefined) return unreadable(`${path}:${lineCounter.linePos(slip.pos[0]).line}`, slip.message);
  try {
    const data: unknown = document.toJS({ maxAliasCount: 1000 }) ?? {};
    return isFields(data) ? ok(data) : unreadable(`${path}:1`, "The file does not hold a mapping of keys");
  } catch (error) {
    // Aliases are resolved only now.
    return unreadable(path, errorText(error));
  }
}

export function itemsOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat();
}

export function textsOf(value: unknown): string[] {
  return itemsOf(value).map(String);
}

export function textOf(value: unknown): string | undefined {
  return value === undefined || typeof value === "object" || value === "" ? undefined : String(value);
}
