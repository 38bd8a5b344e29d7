import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { compare } from "../compare/compare.js";
import { comparisonJson } from "../compare/json.js";
import { renderComparison } from "../compare/text.js";
import type { ReportFlags } from "../output/destinations.js";
import { printProblem } from "../output/print.js";
import { showProgress } from "../output/progress.js";
import { onCi } from "../system/env.js";
import { type CheckFlags, readFlags } from "./check.js";
import { reportOn } from "./reporting.js";

interface CompareFlags extends CheckFlags, ReportFlags {
  compare?: string;
  onlyNew?: boolean;
  setup?: boolean;
}

const COMMITS_ONLY = "it judges two commits";
const EVERY_FILE = "it runs every check to its end, on all files";

/** The flags that `--compare` cannot go with, and why. */
const EXCLUDED: readonly [key: keyof CheckFlags, flag: string, why: string][] = [
  ["staged", "--staged", COMMITS_ONLY],
  ["worktree", "--worktree", COMMITS_ONLY],
  ["messageFile", "--message-file", COMMITS_ONLY],
  ["fix", "--fix", "it never changes your files"],
  ["base", "--base", "its target is the base"],
  ["diffOnly", "--diff-only", EVERY_FILE],
  ["skipFull", "--skip-full", EVERY_FILE],
  ["failFast", "--fail-fast", EVERY_FILE],
  ["shard", "--shard", EVERY_FILE],
  ["parallel", "--parallel", "it runs one check at a time, to undo what each changes"],
  ["plan", "--plan", "what runs on the target follows from the branch's results"],
];

export async function checkCompare(
  names: string[],
  hookArgs: string[],
  flags: CompareFlags,
): Promise<number> {
  const { env } = process;
  const { json, local, cache, onlyNew = false, setup = false } = flags;
  const target = targetOf(hookArgs, flags);
  if (!target.ok) return printProblem(target.problem, { json });
  const question = readFlags(names, [], { all: flags.all }, env);
  if (!question.ok) return printProblem(question.problem, { json });
  const { select } = question.value;
  const stage = flags.stage === "ci" || onCi(env) ? "ci" : "manual";

  return reportOn(flags, async (repo, forge) => {
    const progress = showProgress();
    const asked = { repo, forge, env, select, local, cache, onlyNew, setup, onProgress: progress.update };
    const compared = await compare({ ...asked, stage, target: target.value }).finally(progress.stop);
    if (!compared.ok) return compared;
    const { report, comparison } = compared.value;
    if (comparison === undefined) return ok(report);
    return ok({
      ...report,
      view: {
        json: () => comparisonJson(comparison),
        text: (colors) => renderComparison(comparison, colors, flags.verbose),
      },
    });
  });
}

function targetOf(hookArgs: readonly string[], flags: CompareFlags): Outcome<string> {
  if (flags.compare === undefined) {
    return failure(
      "usage",
      `${flags.onlyNew ? "--only-new" : "--setup"} needs --compare.`,
      "Name what to compare with, as in: --compare origin/main",
    );
  }
  const [, flag, why] =
    EXCLUDED.find(([key]) => flags[key] !== undefined) ??
    ((flags.stage ?? "ci") !== "ci" || hookArgs.length > 0
      ? [
          undefined,
          hookArgs.length > 0 ? "the arguments after --" : `--stage ${flags.stage}`,
          "it is no git hook",
        ]
      : []);
  if (flag === undefined) return ok(flags.compare);
  return failure("usage", `--compare cannot go with ${flag}: ${why}.`, `Leave out ${flag}.`);
}
