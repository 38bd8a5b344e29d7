import { relative } from "node:path";
import { stringsOf } from "../../../../checks/formats/json.js";
import { nameMatcher, shellWord } from "../../../../checks/kit/index.js";
import { ignoredAmong } from "../git/checkout.js";
import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import { fromRoot } from "./changes.js";
import { BRANCH_GUARD, type InitPlan } from "./plan-init.js";
import { MANIFEST_PATH, type Project } from "./project.js";

/** The commands that commit what `init` wrote, to be typed in the folder `cwd`. */
export async function commitSteps(
  repo: Repo,
  plan: InitPlan,
  project: Project,
  cwd: string,
): Promise<string[]> {
  const paths = new Set(plan.tracked.map(({ path }) => fromRoot(repo, path)));
  if (paths.size === 0) return [];
  // The hooks and the CI job have to judge by the config that was there too.
  if (plan.policy.file !== undefined) paths.add(plan.policy.file);
  // The dependency on Vinaya may be as new as the script, and CI installs from the lockfile.
  const lockfile = paths.has(MANIFEST_PATH) ? project.lockfile : undefined;
  if (project.tarball !== undefined) paths.add(project.tarball);
  const ignored = await ignoredAmong(repo, [...paths, ...(lockfile ? [lockfile] : [])]);
  if (lockfile !== undefined && !ignored.includes(lockfile)) paths.add(lockfile);

  const force = ignored.some((path) => paths.has(path)) ? " --force" : "";
  const toRoot = relative(cwd, repo.root).replaceAll("\\", "/");
  return [
    ...(toRoot === "" ? [] : [`cd ${shellWord(toRoot)}`]),
    ...(onProtectedBranch(repo, plan.policy) ? [`git switch -c ${freeBranchName(repo)}`] : []),
    `git add${force} ${[...paths].map(shellWord).join(" ")}`,
    `git commit ${firstMessage(plan.policy)
      .map((paragraph) => `-m "${paragraph}"`)
      .join(" ")}`,
  ];
}

/** The paragraphs of a message that the policy's own message packs take, with their default rules. */
function firstMessage({ checks }: Policy): string[] {
  const isOn = (name: string): boolean => checks.some((check) => check.name === name);
  const why = "Commits, pushes and pull requests now answer to one shared policy.";
  const subject = isOn("conventional-commit") ? "chore: check changes with vinaya" : "Add Vinaya";
  if (isOn("commit-body")) return [subject, why, "Slice: config-only"];
  if (!isOn("commit-template")) return [subject];
  return [
    "chore(config): check changes with vinaya",
    "Changes:\n- The policy, its hooks and its CI jobs are in place.",
    `Impact:\n- ${why}`,
    "Verification:\n- Tests not run: only settings changed",
    "Residual limits:\n- The CI jobs have not run yet.",
  ];
}

function onProtectedBranch({ branch, defaultBranch }: Repo, policy: Policy): boolean {
  const work = policy.checks.find(({ name }) => name === BRANCH_GUARD)?.work;
  if (work === undefined || branch === undefined) return false;
  const patterns = work.kind === "builtin" ? stringsOf(work.options.protectedBranches) : undefined;
  return patterns === undefined ? branch === defaultBranch : nameMatcher(patterns)(branch);
}

function freeBranchName(repo: Repo, attempt = 1): string {
  const name = attempt === 1 ? "add-vinaya" : `add-vinaya-${attempt}`;
  const taken = [...repo.refs.keys()].some((ref) => `${ref}/`.includes(`/${name}/`));
  return taken ? freeBranchName(repo, attempt + 1) : name;
}
