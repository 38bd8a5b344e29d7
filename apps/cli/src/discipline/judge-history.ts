import { type Commit, type Outcome, ok, type Problem } from "../../../../checks/kit/index.js";
import { commitDiscipline } from "../../../../checks/packs/commit-discipline/index.js";
import type { ForgeClient } from "../forge/port.js";
import type { WireFinding } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import { commitsIn } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { resolvePolicy } from "../policy/resolve.js";
import type { Policy } from "../policy/types.js";
import { type Env, omitEnv } from "../system/env.js";

interface JudgedHistory {
  /** Oldest first. */
  commits: Commit[];
  findings: WireFinding[];
  /** The checks that gave no verdict. */
  problems: Problem[];
  /** The exit code, if the run was interrupted. */
  stoppedWith?: number;
}

/** A whole history takes longer than the change that a check's own limit is meant for. */
const PATIENCE_MS = 600_000;

/** The policy itself if it has the pack on, and otherwise one with the pack's defaults. */
export function withDiscipline(policy: Policy): Policy {
  const { name } = commitDiscipline;
  return policy.packs.includes(name) ? policy : resolvePolicy({ packs: { [name]: {} } }).policy;
}

/** What the pack's checks find in the commits that `tip` has, within `limits`, which are arguments for `git log`. */
export async function judgeHistory(
  { repo, forge, env, policy }: { repo: Repo; forge: ForgeClient; env: Env; policy: Policy },
  tip: string,
  limits: readonly string[],
): Promise<Outcome<JudgedHistory>> {
  const range = [tip, ...limits];
  const commits = await commitsIn(repo, range);
  const own = withDiscipline(policy);
  const checks = own.checks
    .filter(({ name }) => commitDiscipline.checks.some((check) => check.name === name))
    .map((check) => ({ ...check, timeoutMs: Math.max(check.timeoutMs, PATIENCE_MS) }));
  if (commits.length === 0 || checks.length === 0) return ok({ commits, findings: [], problems: [] });

  // An escape in this shell says nothing about the past.
  const escapes = Object.keys(env).filter((name) => /^(GIT_DISCIPLINE_|VINAYA_CHECK_EXCLUDE$)/.test(name));
  const report = await runGate({
    ...{ repo, forge, env: omitEnv(env, escapes) },
    select: { kind: "names", names: checks.map(({ name }) => name) },
    stage: "manual",
    candidate: { kind: "commit", name: tip },
    base: commits[0]?.parents[0] ?? repo.emptyTree,
    history: { range, policy: { ...own, checks, packs: [commitDiscipline.name] } },
    cache: false,
  });
  if (!report.ok) return report;
  const results = report.value.runs.flatMap((run) => run.results);
  const judged = results.filter(({ status }) => status === "pass" || status === "fail");
  const problems = results
    .filter((result) => !judged.includes(result))
    .map(({ name, status, skipReason, errors }) => ({
      code: "audit-check-unjudged",
      message:
        `The check ${name} gave no verdict (${skipReason ?? status}). ${errors.at(-1)?.message ?? ""}`.trim(),
      hint: skipReason
        ? `Look at skipWhen for ${name} in the config.`
        : "Judge fewer commits, or other ones.",
    }));
  const stoppedWith = report.value.interruptedBy && report.value.exitCode;
  return ok({ commits, findings: judged.flatMap(({ errors }) => errors), problems, stoppedWith });
}
