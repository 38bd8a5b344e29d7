// Runs checks on the target, unless an earlier comparison already did.
import { join } from "node:path";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { openSlot, type Slot } from "../gate/cache/slot.js";
import { cacheInUse } from "../gate/cache/store.js";
import { contentOf, toolIdentity } from "../gate/cache/tools.js";
import { searchPath } from "../gate/command/env.js";
import type { CheckResult } from "../gate/results.js";
import { isCommand, type Policy, type ResolvedCheck } from "../policy/types.js";
import { omitEnv, pickEnv } from "../system/env.js";
import { ABOUT_THE_CHANGE, meaningOf, withEarlier } from "./comparable.js";
import { type CommitQuestion, judgeCommit } from "./judge-commit.js";
import { type Sides, scriptsMissingFromTarget } from "./sides.js";

export type Asking = Omit<CommitQuestion, "commit" | "base" | "policy">;

export interface TargetResult {
  result: CheckResult;
  reused: boolean;
}

const NEVER_SKIPPED = { branch: [], base: [], author: [], label: [], merging: false, rebasing: false };

/** `checks` are some of the policy's. An interrupted run gives what it had. */
export async function runOnTarget(
  asking: Asking,
  sides: Sides,
  policy: Policy,
  checks: readonly ResolvedCheck[],
): Promise<Outcome<Map<string, TargetResult>>> {
  const results = new Map<string, TargetResult>();
  const slots = new Map<string, Slot>();
  for (const check of checks) slots.set(check.name, await slotFor(check, policy, asking, sides));
  for (const [name, slot] of slots) {
    // A slot gives back only what this build wrote, whole.
    const result = slot.read() as CheckResult | undefined;
    if (result !== undefined) results.set(name, { result, reused: true });
  }
  const missing = checks.filter(({ name }) => !results.has(name));
  if (missing.length === 0) return ok(results);

  const { commit, name: BRANCH } = sides.target;
  const report = await judgeCommit({
    ...asking,
    // The pull request's waivers, and a merge queue's, are not the target's.
    env: { ...omitEnv(asking.env, [...ABOUT_THE_CHANGE, "GITHUB_EVENT_NAME"]), BRANCH },
    select: {
      kind: "names",
      names: missing.flatMap((one) => withEarlier(one, checks)).map(({ name }) => name),
    },
    commit,
    base: commit,
    // Whether a check is wanted was decided for the branch.
    policy: { ...policy, checks: checks.map((check) => ({ ...check, skipWhen: NEVER_SKIPPED })) },
  });
  if (!report.ok) return report;
  for (const result of report.value.runs.flatMap((run) => run.results)) {
    results.set(result.name, { result, reused: false });
    // A time-out or a crash may be the machine's fault.
    const settled = result.status === "pass" || result.status === "fail";
    if (settled && !report.value.interruptedBy) slots.get(result.name)?.write(result);
  }
  return ok(results);
}

async function slotFor(check: ResolvedCheck, policy: Policy, asking: Asking, sides: Sides): Promise<Slot> {
  const { repo, env, stage, setup } = asking;
  const chain = withEarlier(check, policy.checks);
  const lent = await Promise.all(chain.map((one) => scriptsMissingFromTarget(one, sides)));
  const scripts = lent.flat().map((path) => contentOf(join(repo.root, path), repo.root));
  const surroundings = chain.map(({ work, cwd, env: rules }) => {
    const names = Object.entries(rules).flatMap(([name, rule]) =>
      rule.kind === "anyOf" ? rule.names : [name],
    );
    const tools = isCommand(work) && toolIdentity(work, repo.root, cwd, searchPath(repo.root, cwd, env.PATH));
    return [pickEnv(env, names), tools];
  });
  // Without a setup, the target runs on packages that were installed for the branch.
  const borrowed = sides.changes.filter(({ path }) => sides.lockfiles.includes(path)).map(({ blob }) => blob);
  return openSlot(cacheInUse(asking), [
    ...["compare", sides.target.commit, meaningOf(check, policy), surroundings, scripts, setup ?? borrowed],
    ...[stage, repo.root, process.version, process.platform, env.VINAYA_CHECK_EXCLUDE],
  ]);
}
