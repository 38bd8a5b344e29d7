import { styleText } from "node:util";
import type { Problem } from "../../../../checks/kit/index.js";
import { hideTokens, onGitHubActions } from "../system/env.js";
import { isTerminal, type Outlet, write } from "./outlet.js";
import { asTyped, indent, plain } from "./text.js";

const STYLES = ["red", "green", "yellow", "cyan", "bold", "dim"] as const;
export type Colors = Record<(typeof STYLES)[number], (text: string) => string>;

export function palette(on: boolean): Colors {
  const paint = (style: keyof Colors) => (text: string) =>
    on ? styleText(style, text, { validateStream: false } as never) : text;
  return Object.fromEntries(STYLES.map((style) => [style, paint(style)])) as Colors;
}

export function colorsFor(stream: Outlet): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal(stream) && TERM !== "dumb";
  return palette(wanted && !NO_COLOR);
}

/** Writes lines for people. On GitHub Actions nothing in them can act as a workflow command. */
export function say(stream: Outlet, text: string): void {
  const safe = onGitHubActions(process.env) ? defuse(text) : text;
  writeLine(stream, safe);
}

export function writeLine(stream: Outlet, text: string): void {
  write(stream, `${hideTokens(text, process.env)}\n`);
}

/** The runner obeys `::` at the start of a line, after any blanks, and `##[` anywhere. */
function defuse(text: string): string {
  return text.replace(/^([^\S\r\n]*):(?=:)/gm, "$1: ").replaceAll("##[", "# #[");
}

/** For a failure that comes before the flags are read, or after. What follows `--` is not ours. */
export function wantsJson(args: readonly string[]): boolean {
  return args.find((arg) => arg === "--json" || arg === "--") === "--json";
}

/** The one document of a `--json` command. */
export function printJson(data: unknown): void {
  writeLine("stdout", jsonText({ schema: 1, data }));
}

export function jsonText(value: unknown): string {
  return defuseJson(JSON.stringify(value));
}

/** The escape reads back as the same text, and the Actions runner does not act on it. */
export function defuseJson(json: string): string {
  return json.replaceAll("##[", "#\\u0023[");
}

/** The `error` of a `--json` document. */
export function problemJson({ code, message, hint }: Problem): Problem {
  return { code, message, hint: asTyped(hint) };
}

/** Says why a command could not do its work, and what to do. Gives back the exit code. */
export function printProblem(problem: Problem, { json = false, exitCode = 2 } = {}): number {
  const { message, hint } = problemJson(problem);
  if (json) printJson({ error: problemJson(problem) });
  const { red } = colorsFor("stderr");
  say("stderr", `${red("vinaya:")} ${plain(message)}\n${indent(plain(hint), "  ")}`);
  return exitCode;
}
