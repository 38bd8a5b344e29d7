// What test runs leave behind, and the rule that says when they amount to a tested tree.
import { shellWord, type TestReceipt, type TreeRuns } from "../kit/index.js";
import { type Fields, stringsOf } from "./json.js";

export type { TestReceipt, TreeRuns };

const RESULTS = ["passed", "failed", "timeout", "stale"] as const;

/** The options `test.commands` and `test.checks`. */
export interface Accepted {
  commands: readonly (readonly string[])[];
  checks: readonly string[];
}

export type Standing =
  | { state: "tested" | "not-run" }
  | { state: "not-passed"; runs: TestReceipt[] }
  | { state: "damaged"; files: string[] };

export function parseReceipt(fields: Fields): TestReceipt | undefined {
  const { tree, cwd, check, exitCode, durationMs, endedAt } = fields;
  const argv = stringsOf(fields.argv) ?? [];
  const result = RESULTS.find((known) => known === fields.result);
  if (typeof tree !== "string" || typeof cwd !== "string" || typeof endedAt !== "string") return undefined;
  if (typeof exitCode !== "number" || typeof durationMs !== "number") return undefined;
  if (result === undefined || argv.length === 0 || (result === "passed" && exitCode !== 0)) return undefined;
  if (check !== undefined && typeof check !== "string") return undefined;
  return { tree, argv, cwd, ...(check !== undefined && { check }), result, exitCode, durationMs, endedAt };
}

export function isAccepted(
  { argv, check }: Pick<TestReceipt, "argv" | "check">,
  accepted: Accepted,
): boolean {
  const { commands, checks } = accepted;
  if (commands.length === 0 && checks.length === 0) return true;
  if (check !== undefined) return checks.includes(check);
  return commands.some((words) => words.every((word, at) => argv[at] === word));
}

export function standingOf({ latest, damaged }: TreeRuns, accepted: Accepted): Standing {
  if (damaged.length > 0) return { state: "damaged", files: damaged };
  const counted = latest.filter((receipt) => isAccepted(receipt, accepted));
  const runs = counted.filter(({ result }) => result !== "passed");
  if (runs.length > 0) return { state: "not-passed", runs };
  return { state: counted.length > 0 ? "tested" : "not-run" };
}

export function isTested(runs: TreeRuns, accepted: Accepted): boolean {
  return standingOf(runs, accepted).state === "tested";
}

/** The command as one would type it, such as `npm test`. */
export function commandLine(argv: readonly string[]): string {
  return argv.map(shellWord).join(" ");
}
