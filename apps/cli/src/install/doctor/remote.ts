// What this clone knows of the place that its work goes to.
import { counted } from "../../../../../checks/kit/index.js";
import type { ForgeClient } from "../../forge/port.js";
import { FETCH_HISTORY, findBase } from "../../git/base.js";
import type { CommitObject } from "../../git/history.js";
import { type Repo, remoteUrl } from "../../git/repo.js";
import type { Policy } from "../../policy/types.js";
import type { Env } from "../../system/env.js";
import { fine, type Item, itemOf, warning } from "./item.js";

export async function baseItem(
  repo: Repo,
  head: CommitObject | undefined,
  policy: Policy | undefined,
  env: Env,
): Promise<Item> {
  if (head === undefined)
    return fine("base-empty", "There is no commit yet, so every file counts as changed.");
  const base = await findBase(repo, {
    head,
    mergeHeads: [],
    env,
    branch: repo.branch,
    baseBranches: policy?.baseBranches,
  });
  if (!base.ok) return itemOf("error", base.problem);
  if (base.value !== undefined) return fine("base-found", `Changes are compared with ${base.value.name}.`);
  return warning(
    "base-missing",
    "No base shares history with HEAD, so checks cannot tell what has changed.",
    repo.shallow
      ? FETCH_HISTORY
      : "Fetch the branch that work is merged into, or name it under baseBranches in the config.",
  );
}

export function defaultBranchItem(repo: Repo): Item {
  if (repo.defaultBranch !== undefined)
    return fine("default-branch-known", `The default branch is ${repo.defaultBranch}.`);
  if (remoteUrl(repo, "origin") === undefined)
    return fine("origin-none", "There is no origin, and so no default branch.");
  const hasBranch = [...repo.refs.keys()].some((ref) => ref.startsWith("refs/remotes/origin/"));
  return warning(
    "default-branch-unknown",
    "This clone does not know the default branch of origin.",
    `${hasBranch ? "Run" : "Once origin has a branch, run"}: git remote set-head origin -a`,
  );
}

export async function forgeItems(forge: ForgeClient, policy: Policy | undefined): Promise<Item[]> {
  const login = await loginItem(forge);
  return [login, ...(policy ? [principalsItem(policy, login.code !== "forge-none")] : [])];
}

async function loginItem(forge: ForgeClient): Promise<Item> {
  const identity = await forge.identity();
  if (!identity.ok) {
    const { problem } = identity;
    return problem.code === "forge-none" ? fine(problem.code, problem.message) : itemOf("warning", problem);
  }
  const { host, repo, hasToken, loginCure } = identity.value;
  if (!hasToken) {
    return warning(
      "forge-no-login",
      `There is no login for ${host}, so pull requests cannot be written, nor private ones read.`,
      loginCure,
    );
  }
  const viewer = await forge.viewer();
  return viewer.ok
    ? fine("forge-login", `You are ${viewer.value} on ${host}, for ${repo}.`)
    : itemOf("warning", viewer.problem);
}

function principalsItem({ principals }: Policy, hasForge: boolean): Item {
  if (principals.length > 0)
    return fine("principals-set", `The config names ${counted(principals.length, "principal")}.`);
  const message = "principals is empty, so nobody's waiver label or comment counts.";
  const cure =
    "List the trusted logins under principals in the config, and merge that into the default branch.";
  return hasForge ? warning("principals-empty", message, cure) : fine("principals-empty", message);
}
