import { commaList, type Facts, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { FETCH_HISTORY } from "../../git/base.js";
import { remoteUrl } from "../../git/repo.js";
import { type Frozen, freeze, type Snapshot, takeSnapshot } from "../../git/snapshot.js";
import { hasUncommittedWork } from "../../git/status.js";
import { openTree, type Tree } from "../../git/tree.js";
import { compiledPolicyFile } from "../../policy/compiled.js";
import { LOCAL_FILE } from "../../policy/layers.js";
import { loadCandidatePolicy, loadPolicy } from "../../policy/load.js";
import type { ConfigProblem, Policy, ResolvedCheck } from "../../policy/types.js";
import { inMergeQueue } from "../merge-queue.js";
import type { PullRequestSource } from "../pull-request.js";
import type { GateRequest } from "../request.js";
import { needsTracked, type PlannedCheck, planCheck, type Situation } from "./check.js";
import { selector } from "./files.js";
import { notesOn } from "./notes.js";
import { selectChecks } from "./select.js";
import type { Subject } from "./subjects.js";

/** A run that is decided and not yet carried out. */
export interface Prepared {
  request: GateRequest;
  subject: Subject;
  pullRequest: PullRequestSource;
  policy: Policy;
  snapshot: Snapshot;
  tree: Tree;
  facts: Facts;
  plan: PlannedCheck[];
  split?: string;
  notes: string[];
}

export interface Refused {
  subject: Subject;
  frozen: Frozen;
  problems: ConfigProblem[];
}

interface PrepareOptions {
  /** Learns which checks are in play while git is still working out the change. */
  onSelected?(checks: readonly ResolvedCheck[], tree: string): void;
  /** For a second look at a candidate that fixers changed: the policy stays what it was. */
  policy?: Policy;
  /** Keep the compiled policy for the next run. */
  keepPolicy?: boolean;
}

export async function prepare(
  request: GateRequest,
  subject: Subject,
  pullRequest: PullRequestSource,
  options: PrepareOptions = {},
): Promise<Outcome<Prepared | Refused>> {
  const { repo, env, stage } = request;
  const frozen = await freeze(repo, subject.candidate);
  if (!frozen.ok) return frozen;
  const tree = openTree(repo, frozen.value.tree);
  const { loaded, diskDiffers } = await policyFor(request, tree, options);
  if (!loaded.ok)
    return ok({ subject, frozen: frozen.value, problems: adviseStaging(loaded.problems, diskDiffers) });
  const { policy } = loaded;

  const selected = await selectChecks(policy, request);
  if (!selected.ok) return selected;
  const checks = selected.value.filter((check) => !subject.refsOnly || "VINAYA_PUSH_REFS" in check.env);
  options.onSelected?.(checks, tree.id);

  // Compiling the globs loads their library, and they are remembered for the plan.
  const meanwhile = (): void => checks.forEach(selector);
  const query = { ...subject, flag: request.base, env, baseBranches: policy.baseBranches, meanwhile };
  const judgesHead =
    stage === "manual" && subject.candidate.kind === "commit" && !request.history && !request.away;
  const [taken, unjudged] = await Promise.all([
    takeSnapshot(repo, frozen.value, query),
    judgesHead && hasUncommittedWork(repo),
  ]);
  if (!taken.ok) return taken;
  const snapshot = request.replay ? { ...taken.value, rebasing: false } : taken.value;
  // Our checks with a workflow of their own read only the forge, and their job checks out no pull request.
  const needsBase =
    request.select.kind !== "names" ||
    checks.some(({ ownWorkflow, work }) => !ownWorkflow || work.kind !== "builtin");
  if (snapshot.base === undefined && stage === "ci" && needsBase) {
    const hint = repo.shallow
      ? FETCH_HISTORY
      : "Fetch the base branch, or name it with --base <ref> or BASE_SHA.";
    return failure(
      "base-missing",
      "No base shares history with this commit, so the change is unknown.",
      hint,
    );
  }

  const notes: string[] = [];
  const situation: Situation = {
    ...request,
    snapshot,
    tracked: checks.some((check) => needsTracked(check, { ...request, snapshot }))
      ? await tree.entries()
      : [],
    alwaysRunTests: policy.alwaysRunTests,
    excluded: commaList(env.VINAYA_CHECK_EXCLUDE),
    mergeQueue: inMergeQueue(env),
    branch: subject.branch,
    baseBranch: snapshot.base?.branch ?? (env.GITHUB_BASE_REF || undefined),
    labels: [],
  };
  Object.assign(situation, await skipFacts(checks, situation, pullRequest, notes));

  notes.push(...notesOn(request, subject, snapshot, { ...loaded, diskDiffers, unjudged }));

  const plan = checks.map((check) => planCheck(check, situation));
  const facts = factsOf(request, subject, snapshot, policy, pullRequest.number);
  return ok({ request, subject, pullRequest, policy, snapshot, tree, facts, plan, notes });
}

async function policyFor(
  { repo, env, stage, history, away }: GateRequest,
  tree: Tree,
  { policy: pinned = (history ?? away)?.policy, keepPolicy }: PrepareOptions,
): ReturnType<typeof loadCandidatePolicy> {
  if (pinned !== undefined) return { loaded: { ok: true, policy: pinned }, diskDiffers: false };
  const occasion = { env, stage, keepAt: keepPolicy ? compiledPolicyFile(repo) : undefined };
  if (stage === "manual" || stage === "write")
    return { loaded: await loadPolicy(repo.root, occasion), diskDiffers: false };
  return loadCandidatePolicy(repo.root, tree, occasion);
}

function factsOf(
  { repo, stage, escapes }: GateRequest,
  subject: Subject,
  snapshot: Snapshot,
  { baseBranches }: Policy,
  prNumber?: number,
): Facts {
  return {
    stage,
    candidate: snapshot.kind,
    branch: subject.branch,
    checkedOutBranch: repo.branch,
    defaultBranch: repo.defaultBranch,
    baseBranches,
    hasOrigin: remoteUrl(repo, "origin") !== undefined,
    base: snapshot.base && { name: snapshot.base.name, id: snapshot.base.id },
    head: snapshot.head?.id,
    changed: snapshot.changed,
    committed: snapshot.committed,
    pushed: subject.pushed,
    prNumber,
    escapes,
  };
}

/** What `skipWhen` rules ask about the pull request. If the forge fails, the checks run. */
async function skipFacts(
  checks: readonly ResolvedCheck[],
  situation: Situation,
  pullRequest: PullRequestSource,
  notes: string[],
): Promise<Pick<Situation, "author" | "labels" | "baseBranch">> {
  const asks = (about: "author" | "label" | "base"): boolean =>
    checks.some(({ skipWhen }) => skipWhen[about].length > 0);
  const needsDetails = asks("author") || (asks("base") && situation.baseBranch === undefined);
  const details = needsDetails ? await pullRequest.details() : ok(undefined);
  const labels = asks("label") ? await pullRequest.labels() : ok(undefined);
  const failed = [details, labels].find((answer) => !answer.ok);
  if (failed !== undefined) notes.push(`skipWhen could not see the pull request. ${failed.problem.message}`);
  const known = details.ok ? details.value : undefined;
  return {
    author: known?.author,
    labels: (labels.ok && labels.value) || [],
    baseBranch: situation.baseBranch ?? known?.baseRef,
  };
}

function adviseStaging(problems: ConfigProblem[], diskDiffers: boolean): ConfigProblem[] {
  if (!diskDiffers) return problems;
  const advice =
    "This is the config that git holds; the one on disk differs, so stage or commit it once it is right.";
  return problems.map((problem) =>
    problem.file === LOCAL_FILE ? problem : { ...problem, hint: `${problem.hint} ${advice}` },
  );
}
