// What a config that is a program can read, judged from its text. It is never run.
import { resolveFrom, type Sources } from "./sources.js";

export interface ConfigCode {
  /** The configs, and the local files that they import at any remove. */
  files: string[];
  text: string;
  /** The imports that are not local files. */
  modules: string[];
  variables: string[];
  /** How far its reading goes: to `files` and `modules`, anywhere in the repository, or beyond it. */
  reads: "listed" | "repository" | "unknown";
}

const IMPORT = /\b(?:from|import|require)\s*\(?\s*(["'])([^"'\n]+)\1(?!\s*\+)/g;
const COMPUTED =
  /\b(?:import|require)\s*\((?!\s*(["'])[^"'\n]+\1\s*\))|\b(?:require\.\w|getBuiltinModule|eval\b)/;
const VARIABLE = /\benv(?:\??\.|\[["'])([A-Z_][A-Z\d_]*)/g;
const REACHES_OUT = /^(node:)?(child_process|https?|net|os)$|^https?:/;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json", "/index.js", "/index.ts"];

export function readConfigCode(sources: Sources, configs: readonly string[]): ConfigCode {
  const files = new Set(configs);
  const modules = new Set<string>();
  const texts: string[] = [];
  let [unresolved, outside] = [false, false];
  for (const file of files) {
    const text = sources.read(file) ?? "";
    texts.push(text);
    // A type in a comment, as in `@type {import("prettier").Config}`, loads nothing.
    for (const [, , name = ""] of text.replace(/@\w+\s*\{import\(|^import type .*/gm, "").matchAll(IMPORT)) {
      if (!/^[./]/.test(name)) {
        modules.add(name);
        continue;
      }
      const path = resolveFrom(file, name);
      const tries = path === undefined ? [] : ENDINGS.map((ending) => path + ending);
      const found = tries.filter((one) => sources.read(one) !== undefined);
      for (const one of found) files.add(one);
      outside ||= path === undefined;
      unresolved ||= found.length === 0;
    }
  }
  const text = texts.join("\n");
  outside ||= /\bfetch\s*\(/.test(text) || [...modules].some((name) => REACHES_OUT.test(name));
  return {
    files: [...files],
    text,
    modules: [...modules],
    variables: [...new Set([...text.matchAll(VARIABLE)].flatMap(([, name]) => name ?? []))],
    reads: outside ? "unknown" : unresolved || COMPUTED.test(text) ? "repository" : "listed",
  };
}
