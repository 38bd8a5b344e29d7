import { failure, nameMatcher, type Outcome, ok } from "../../../../checks/kit/index.js";
import { type Env, onCi, onGitHubActions, onGitLabCi } from "../system/env.js";
import { type MergeRequestPipeline, mergeRequestPipeline } from "../system/pipeline.js";
import { type CommitObject, countCommits, mergeBase } from "./history.js";
import { isZeroId, type Push } from "./push.js";
import type { Repo } from "./repo.js";

export interface Base {
  /** For messages, such as `origin/main`. */
  name: string;
  /** The merge base, or the empty tree. */
  id: string;
  /** The commit that `name` stands for. */
  tip: string;
  /** The branch that the work would be merged into, without its remote. */
  branch?: string;
}

export interface BaseQuery {
  head: CommitObject;
  /** The other parents of a merge in progress. */
  mergeHeads: readonly string[];
  /** The value of `--base`. */
  flag?: string;
  env: Env;
  branch?: string;
  baseBranches?: readonly string[];
  push?: Push;
}

type Target = Omit<Base, "id">;

/** The command comes last and has no full stop, which git would take for part of the refspec. */
export const FETCH_HISTORY: string =
  (onGitHubActions(process.env) ? "In GitHub Actions, give the checkout step fetch-depth: 0. " : "") +
  (onGitLabCi(process.env) ? "In GitLab CI, give the job the variable GIT_DEPTH: 0. " : "") +
  "Fetch the history with: git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'";

/** `undefined` means that nothing in this clone shares history with the candidate. Nothing is fetched. */
export async function findBase(repo: Repo, query: BaseQuery): Promise<Outcome<Base | undefined>> {
  const { head, env, push } = query;
  const tips = [head.id, ...query.mergeHeads];

  const trial = query.flag === undefined ? await trialMergeBase(repo, head, env) : undefined;
  if (trial !== undefined) return ok(trial);

  const pipeline = mergeRequestPipeline(env);
  // A BASE_SHA that repeats the fork point must not undo what the pipeline knows about a merged result.
  const baseSha = env.BASE_SHA === pipeline?.forkPoint ? undefined : env.BASE_SHA || undefined;
  for (const [source, name, branch] of [
    ["--base", query.flag] as const,
    ["BASE_SHA", baseSha] as const,
    ["The merge request's base", pipeline && pipelineBase(pipeline, head), pipeline?.targetBranch] as const,
  ]) {
    if (name === undefined) continue;
    if (name === repo.emptyTree) return ok(emptyBase(repo));
    const target = await named(repo, name);
    if (target === undefined) {
      const hint = repo.shallow
        ? FETCH_HISTORY
        : "Name a branch, tag or commit that exists here; fetch it if need be.";
      return failure("base-unknown", `${source} is "${name}", which is no commit in this clone.`, hint);
    }
    const meant = branch ? { ...target, name: branch, branch } : target;
    if (tips.length === 1 && head.parents.includes(target.tip)) return ok({ ...meant, id: target.tip });
    const base = await nearestOf(repo, [meant], tips);
    if (base !== undefined) return ok(base);
  }

  // A base that already holds the work would leave nothing to judge. At push a local branch is
  // such a base, and so in CI is the one branch of a shallow clone.
  const hidesWork = (base: Base, local: boolean): boolean =>
    base.id === head.id && ((local && push !== undefined) || (repo.shallow && onCi(env)));

  for (const targets of await impliedTargets(repo, query)) {
    const local = targets.every(({ name, branch }) => name === branch);
    if (local && push !== undefined && isFirstPush(repo, push)) continue;
    const base = await nearestOf(repo, targets, tips);
    if (base !== undefined && !hidesWork(base, local)) return ok(base);
  }
  if (push === undefined) return ok(undefined);
  if (isFirstPush(repo, push)) return ok(emptyBase(repo));
  const before = await named(repo, push.ref.remoteSha);
  return ok(before && (await nearestOf(repo, [{ ...before, name: "the remote's last commit" }], tips)));
}

export function emptyBase(repo: Repo): Base {
  return { name: "an empty history", id: repo.emptyTree, tip: repo.emptyTree };
}

/** Groups of places that the work may be headed for, the likeliest group first. */
async function impliedTargets(
  repo: Repo,
  { branch, baseBranches, push, env }: BaseQuery,
): Promise<Target[][]> {
  const remotes = [...new Set(["upstream", "origin", push?.remote ?? "origin"])];
  const onRemotes = (matches: (branch: string) => boolean): Target[] =>
    remotes.flatMap((remote) => {
      const prefix = `refs/remotes/${remote}/`;
      return [...repo.refs].flatMap(([ref, tip]) => {
        const name = ref.slice(prefix.length);
        return ref.startsWith(prefix) && matches(name)
          ? [{ name: `${remote}/${name}`, tip, branch: name }]
          : [];
      });
    });
  const local = (name: string): Target[] => {
    const tip = repo.refs.get(`refs/heads/${name}`);
    return tip === undefined ? [] : [{ name, tip, branch: name }];
  };

  const localName = push?.ref.localRef.replace(/^refs\/heads\//, "") ?? branch;
  const parent = repo.config.get(`branch.${localName}.vinayabase`);
  const stacked = parent === undefined ? undefined : await named(repo, parent);
  const isBase = baseBranches ? nameMatcher(baseBranches) : (name: string) => name === repo.defaultBranch;
  return [
    // `baseBranches` comes with the change, and must not choose what a pull request is compared with.
    onCi(env) ? onRemotes((name) => name === env.GITHUB_BASE_REF) : [],
    stacked ? [stacked] : [],
    onRemotes((name) => name === parent),
    onRemotes(isBase),
    ...(baseBranches ? [baseBranches.flatMap(local)] : []),
    ...["main", "master"].flatMap((usual) => [onRemotes((name) => name === usual), local(usual)]),
  ].filter((targets) => targets.length > 0);
}

async function named(repo: Repo, name: string): Promise<Target | undefined> {
  const tip = await repo.objects.commitId(name);
  if (tip === undefined) return undefined;
  const short = name.replace(/^refs\/(heads|remotes)\//, "");
  if (repo.refs.has(`refs/heads/${short}`)) return { name: short, tip, branch: short };
  if (!repo.refs.has(`refs/remotes/${short}`)) return { name: name === tip ? tip.slice(0, 12) : name, tip };
  return { name: short, tip, branch: short.slice(short.indexOf("/") + 1) };
}

/** The target whose merge base leaves the fewest commits to the work. */
async function nearestOf(repo: Repo, targets: Target[], tips: readonly string[]): Promise<Base | undefined> {
  const distinct = targets.filter(({ tip }, at) => targets.findIndex((other) => other.tip === tip) === at);
  const ids = await Promise.all(distinct.map(({ tip }) => mergeBase(repo, tip, tips)));
  const bases = distinct.flatMap((target, at) => (ids[at] === undefined ? [] : [{ ...target, id: ids[at] }]));
  if (bases.every(({ id }) => id === bases[0]?.id)) return bases[0];
  const distances = await Promise.all(bases.map(({ id }) => countCommits(repo, [...tips, `^${id}`])));
  return bases[distances.indexOf(Math.min(...distances))];
}

function isFirstPush(repo: Repo, { ref, remote }: Push): boolean {
  const known = [...repo.refs.keys()].some((name) => name.startsWith(`refs/remotes/${remote}/`));
  return !known && isZeroId(ref.remoteSha);
}

/**
 * A merged result holds what others have merged or queued, so its base is what the branch was put on top of.
 * A train that rebases or squashes makes no merge commit, and the branch's own tip may be one.
 */
function pipelineBase({ merged, forkPoint }: MergeRequestPipeline, head: CommitObject): string | undefined {
  if (merged === undefined) return forkPoint;
  const isTrialMerge =
    head.parents.length === 2 && head.id === (merged.commit ?? head.id) && head.id !== merged.branchTip;
  return isTrialMerge ? head.parents[0] : (merged.onto ?? forkPoint);
}

/**
 * GitHub checks out the pull request merged into the base branch as it is now, while the event's base
 * commit may be older. Only the first parent leaves out what other people merged in between.
 */
async function trialMergeBase(repo: Repo, head: CommitObject, env: Env): Promise<Base | undefined> {
  const [first, second] = head.parents;
  if (!onCi(env) || first === undefined || head.parents.length !== 2) return undefined;
  const madeByGitHub =
    (env.GITHUB_SHA ?? head.id) === head.id &&
    (/^refs\/pull\/\d+\/merge$/.test(env.GITHUB_REF ?? "") ||
      head.subject === `Merge ${second} into ${first}`);
  if (!madeByGitHub || (await repo.objects.commitId(first)) === undefined) return undefined;
  const branch = env.GITHUB_BASE_REF || undefined;
  return { name: branch ?? first.slice(0, 12), id: first, tip: first, branch };
}
