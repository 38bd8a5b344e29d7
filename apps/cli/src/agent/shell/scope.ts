import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, parse, resolve, sep } from "node:path";
import type { Call, GitCall, Word } from "./types.js";
import { literal, type Parameters } from "./words.js";

/** The state of one shell. Its fields are replaced and never changed, so a shallow copy makes a subshell. */
export interface Scope extends Pick<Call, "cwd" | "input" | "inputFile"> {
  previous?: string;
  stack?: { folder?: string; below: Scope["stack"] };
  exported: Record<string, Word>;
  /** Shell variables, which a later `export NAME` hands on. */
  assigned: Record<string, Word>;
  parameters: Parameters;
  /** The git call whose `!` alias started this shell. */
  git?: GitCall;
}

const MAX_PATH = 4096;

export function moveTo(cwd: string | undefined, folder: Word | undefined): string | undefined {
  if (folder === undefined) return cwd;
  if (folder.text === "$(git rev-parse --show-toplevel)") return cwd && topOf(cwd);
  if (!folder.known || (cwd === undefined && !isAbsolute(folder.text))) return undefined;
  const path = resolve(cwd ?? "/", folder.text);
  return path.length > MAX_PATH ? undefined : path;
}

/** It looks from the outside in, so that the part of a path that does not exist costs nothing. */
export function topOf(cwd: string): string {
  let top = cwd;
  let folder = parse(cwd).root;
  for (const name of cwd.slice(folder.length).split(sep)) {
    folder = join(folder, name);
    if (existsSync(`${folder}/.git`)) top = folder;
    else if (!existsSync(folder)) break;
  }
  return top;
}

export function assign(scope: Scope, variables: Record<string, Word>): void {
  scope.assigned = { ...scope.assigned, ...variables };
  const seen = Object.entries(variables).filter(([name]) => Object.hasOwn(scope.exported, name));
  if (seen.length > 0) scope.exported = { ...scope.exported, ...Object.fromEntries(seen) };
}

/** Does to the scope what a builtin such as `cd` or `export` would. */
export function applyBuiltin(scope: Scope, { program, args }: Call): void {
  const operands = args.filter(({ text }) => !/^-./.test(text));
  const hasFlag = (letter: string): boolean =>
    args.some(({ text }) => text[0] === "-" && text.includes(letter));
  const go = (folder: string | undefined): void => {
    scope.previous = scope.cwd;
    scope.cwd = folder;
  };
  const [first] = operands;
  if (program === "cd") {
    go(first?.text === "-" ? scope.previous : moveTo(scope.cwd, first ?? literal(homedir())));
  } else if (program === "pushd") {
    scope.stack = { folder: scope.cwd, below: scope.stack };
    go(first && !first.text.startsWith("+") ? moveTo(scope.cwd, first) : undefined);
  } else if (program === "popd") {
    go(scope.stack?.folder);
    scope.stack = scope.stack?.below;
  } else if (program === "shift" || (program === "set" && args.some(({ text }) => text === "--"))) {
    scope.parameters = undefined;
  } else if (program === "unset" || (program === "export" && hasFlag("n"))) {
    const names = new Set(operands.map(({ text }) => text));
    scope.exported = Object.fromEntries(Object.entries(scope.exported).filter(([name]) => !names.has(name)));
  } else if (program === "export" || (/^(declare|typeset|local)$/.test(program) && hasFlag("x"))) {
    const entries = operands.flatMap((word) => {
      const [name = "", ...value] = word.text.split("=");
      if (value.length > 0) return [[name, { ...word, text: value.join("=") }]];
      return Object.hasOwn(scope.assigned, name) ? [[name, scope.assigned[name]]] : [];
    });
    scope.exported = { ...scope.exported, ...Object.fromEntries(entries) };
  }
}
