// Puts the results of both sides together, check by check.
import { shellWord } from "../../../../checks/kit/index.js";
import { type CheckResult, toWire } from "../gate/results.js";
import { addedLines } from "../git/diff.js";
import type { Repo } from "../git/repo.js";
import type { Policy, ResolvedCheck } from "../policy/types.js";
import { isPlaceholder } from "../policy/words.js";
import type { Baselines } from "./baselines.js";
import { classify, type Terrain } from "./classify.js";
import { withEarlier } from "./comparable.js";
import { lockfilesOf, type Sides } from "./sides.js";
import type { ComparedCheck } from "./types.js";

interface Runs extends Baselines {
  policy: Policy;
  results: readonly CheckResult[];
  /** Each side had packages of its own. */
  installed: boolean;
}

export async function compareChecks(repo: Repo, sides: Sides, runs: Runs): Promise<ComparedCheck[]> {
  const terrain = await terrainOf(repo, sides);
  const row = (name: string, check?: ResolvedCheck, branch?: CheckResult): ComparedCheck => {
    const [own, control] = [runs.own.get(name), runs.control.get(name)];
    const baseline = control ?? own;
    const lockfilesDiffer = !runs.installed && !!check && !!baseline && lockfilesOf(check, sides).length > 0;
    return {
      name,
      command: check && commandOf(check),
      branch,
      target: own?.result,
      control: control?.result,
      reused: baseline?.reused ?? false,
      findings: classify({ check, branch, baseline: baseline?.result, lockfilesDiffer }, terrain),
    };
  };
  return [
    ...runs.results.map((result) => {
      const check = runs.policy.checks.find(({ name }) => name === result.name);
      return row(result.name, check, check ? unlessUnreached(result, check, runs) : result);
    }),
    ...runs.removed.map((check) => row(check.name, check)),
  ];
}

/** The failure that held a check back may be excused as inherited. That must not excuse this check too. */
function unlessUnreached(result: CheckResult, check: ResolvedCheck, { policy, results }: Runs): CheckResult {
  if (result.skipReason !== "earlier-check-failed" || check.advisory === true) return result;
  const earlier = withEarlier(check, policy.checks).map(({ name }) => name);
  const cause = results.find(({ name, refuses }) => refuses && earlier.includes(name));
  if (cause === undefined) return result;
  const finding = toWire(check.name, {
    code: "check-not-reached",
    message: `The check did not run, because it comes after ${cause.name}, which did not pass.`,
    hint: `Make ${cause.name} pass, or take it out of this check's after.`,
  });
  const trouble = { outcome: "unavailable_dependency", reason: "cannot_judge:check-not-reached" } as const;
  return { ...result, status: "error", skipReason: undefined, errors: [finding], refuses: true, trouble };
}

function commandOf({ work }: ResolvedCheck): string | undefined {
  if (work.kind === "shell") return work.script;
  if (work.kind !== "command") return undefined;
  return work.words.map((word) => (isPlaceholder(word) ? word : shellWord(word))).join(" ");
}

async function terrainOf(repo: Repo, { branch, changes }: Sides): Promise<Terrain> {
  const edited = changes.filter(({ blob, oldBlob }) => blob && oldBlob && blob !== oldBlob);
  const [entries, added] = await Promise.all([branch.tree.entries(), addedLines(repo, edited)]);
  const written = new Map(edited.map(({ path }, at) => [path, new Set(added[at])]));
  return {
    root: repo.root,
    paths: new Set([
      ...entries.map(({ path }) => path),
      ...changes.map(({ path, oldPath = path }) => oldPath),
    ]),
    renames: new Map(changes.flatMap(({ path, oldPath }) => (oldPath ? [[oldPath, path]] : []))),
    newFiles: new Set(changes.filter(({ status }) => status === "added").map(({ path }) => path)),
    isOnNewLine: ({ file = "", line = 0 }) => written.get(file)?.has(line) ?? false,
  };
}
