import { toWire } from "../gate/results.js";
import { annotation } from "../output/github.js";
import type { Outlet } from "../output/outlet.js";
import { colorsFor, problemJson, say, writeLine } from "../output/print.js";
import { indent, plain } from "../output/text.js";
import { onGitHubActions } from "../system/env.js";
import { standingOf } from "./run.js";
import type { AuditResult } from "./types.js";

export function printAudit(name: string, result: AuditResult, stream: Outlet): void {
  const { green, red, yellow, dim } = colorsFor(stream);
  const marks = { clean: green("✓"), found: red("✗"), incomplete: yellow("!"), skipped: dim("-") };
  const problems = result.problems.map(problemJson);
  const lines = [
    ...result.findings,
    ...result.notes,
    ...problems.map(({ code, message, hint }) => `${message} [${code}]\n  fix: ${hint}`),
  ];
  const details = lines.map((line) => indent(plain(line), "  "));
  say(stream, [`${marks[standingOf(result)]} ${name}: ${plain(result.summary)}`, ...details].join("\n"));
  if (!onGitHubActions(process.env)) return;
  // Nobody opens the log of a job that is green.
  for (const problem of problems) writeLine(stream, annotation("warning", name, toWire(name, problem)));
}
