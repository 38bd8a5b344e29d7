import { resolve } from "node:path";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { keptMessageNote } from "../discipline/kept-message.js";
import { isPush } from "../gate/plan/subjects.js";
import type { GateRequest } from "../gate/request.js";
import type { GateReport } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import { withoutTokens } from "../output/hidden.js";
import { printJson, printProblem } from "../output/print.js";
import { withProgress } from "../output/progress.js";
import { annotate, humanStream, printReport, printUnjudged, reportJson } from "../output/report.js";
import { type Env, onCi } from "../system/env.js";
import { readNamedFile } from "../system/files.js";
import { inRepo } from "./in-repo.js";

export interface CheckFlags
  extends Pick<
    GateRequest,
    | "base"
    | "messageFile"
    | "local"
    | "diffOnly"
    | "skipFull"
    | "allFiles"
    | "fix"
    | "cache"
    | "failFast"
    | "parallel"
    | "shard"
  > {
  all?: boolean;
  staged?: boolean;
  worktree?: boolean;
  stage?: string;
  plan?: boolean;
  json?: boolean;
  verbose?: boolean;
}

type Question = Omit<GateRequest, "repo" | "forge">;

/** The command in its everyday forms. `check-fully.ts` adds the other flags. */
export async function check(names: string[], hookArgs: string[], flags: CheckFlags): Promise<number> {
  const { json = false } = flags;
  const question = readFlags(names, hookArgs, flags, process.env);
  if (!question.ok) return printProblem(question.problem, { json });
  return inRepo(json, async (repo, forge) => {
    const report = await judge({ ...question.value, repo, forge });
    const exitCode = report.ok ? show(report.value, flags) : printUnjudged(report.problem, json);
    if (exitCode !== 0) process.stderr.write(keptMessageNote(question.value));
    return exitCode;
  });
}

export function judge(request: GateRequest): Promise<Outcome<GateReport>> {
  return withProgress((onProgress) => runGate({ ...request, onProgress }));
}

export function readFlags(
  names: string[],
  hookArgs: string[],
  flags: CheckFlags,
  env: Env,
): Outcome<Question> {
  const {
    all,
    staged,
    worktree,
    stage = impliedStage(flags, env),
    messageFile,
    plan: _plan,
    json: _json,
    verbose: _verbose,
    ...rest
  } = flags;
  if (names.length > 0 && all)
    return failure("usage", "Both --all and check names were given.", "Give one or the other.");
  if (names.length === 0 && !all && hookArgs.length > 0)
    return failure(
      "usage",
      "What follows -- is for a git hook, and chooses no check or file.",
      "Name the checks before it, or give --all.",
    );
  // Nothing is read yet, since a pipe gives its text only once.
  const message = messageFile === undefined ? undefined : readNamedFile(messageFile, "--message-file", 0);
  if (message?.ok === false) return message;
  // A commit cannot be fixed, so by hand the fixes start from what is staged.
  const fixesByHand = flags.fix && (stage === "manual" || stage === "ci");
  return ok({
    ...rest,
    env,
    select: names.length > 0 ? { kind: "names", names } : { kind: "all" },
    stage,
    candidate: worktree ? { kind: "worktree" } : staged || fixesByHand ? { kind: "index" } : undefined,
    messageFile: messageFile && resolve(messageFile),
    hookArgs,
  });
}

function impliedStage({ messageFile, skipFull }: CheckFlags, env: Env): string {
  if (messageFile !== undefined) return "commit-msg";
  if (skipFull) return "pre-commit";
  if (isPush(env)) return "pre-push";
  return onCi(env) ? "ci" : "manual";
}

export function show(report: GateReport, { json = false, verbose }: CheckFlags): number {
  const stream = humanStream(json);
  if (json) printJson(withoutTokens(reportJson(report), process.env));
  else printReport(report, stream, verbose);
  annotate(report, stream);
  return report.exitCode;
}
