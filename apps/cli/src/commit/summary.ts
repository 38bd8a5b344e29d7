// What some commits did and where they are, as plain data. Reading it changes nothing.
import { resolve } from "node:path";
import { failure, type Outcome, ok, type Problem, shortList } from "../../../../checks/kit/index.js";
import { commitsIn, countCommits } from "../git/history.js";
import { nameInRepo } from "../git/listed-paths.js";
import { openRepo, type Repo } from "../git/repo.js";
import { GIT_LOCATION_VARIABLES, omitEnv } from "../system/env.js";
import { isFolder } from "../system/files.js";
import { type Checkout, deliveryFindings, readCheckout } from "./summary-checkout.js";
import { type CommitSummary, describeCommits } from "./summary-commits.js";

export interface SummaryRequest {
  /** One commit, or a range such as `origin/main..HEAD`. */
  range?: string;
  /** Files or folders, from the root, that must be clean. */
  owned?: readonly string[];
  /** A folder of the checkout that asked for the work. */
  invokedFrom?: string;
}

export interface Summary {
  checkout: Checkout;
  invokedFrom: Checkout | null;
  /** Whether all of the commits are on a remote-tracking ref. */
  pushed: boolean;
  /** Oldest first. */
  commits: CommitSummary[];
  findings: Problem[];
}

const MOST_COMMITS = 500;

export async function summarise(repo: Repo, request: SummaryRequest = {}): Promise<Outcome<Summary>> {
  const { range = "HEAD", owned = [], invokedFrom } = request;
  const outside = owned.filter((path) => nameInRepo(repo, path) === undefined);
  if (outside.length > 0) {
    const hint = "Give --owned files or folders inside it, from the current folder.";
    return failure("bad-path", `Outside the work tree: ${shortList(outside)}.`, hint);
  }
  const paths = owned.flatMap((path) => nameInRepo(repo, path) ?? []);
  const walk = await walkOf(repo, range);
  if (!walk.ok) return walk;
  const invoking = invokedFrom === undefined ? ok(undefined) : await openCheckout(repo, invokedFrom);
  if (!invoking.ok) return invoking;
  const other = invoking.value;
  try {
    const [commits, here, there] = await Promise.all([
      commitsIn(repo, walk.value).then((found) => describeCommits(repo, found)),
      readCheckout(repo, paths),
      other && readCheckout(other, paths),
    ]);
    const undelivered = other ? await deliveryFindings(other, repo, commits) : [];
    return ok({
      checkout: here.checkout,
      invokedFrom: there?.checkout ?? null,
      pushed: commits.every(({ pushed }) => pushed),
      commits,
      findings: [...here.residue, ...((other?.root !== repo.root && there?.residue) || []), ...undelivered],
    });
  } finally {
    other?.objects.close();
  }
}

/** The arguments for `git log`. A name alone stands for that commit, and not for its history. */
async function walkOf(repo: Repo, range: string): Promise<Outcome<string[]>> {
  const hint = "Name one commit, or a range such as origin/main..HEAD.";
  const unknown = failure("bad-range", `"${range}" names no commit in this clone.`, hint);
  if (/^[-^]|^$|\n/.test(range)) return unknown;
  const parsed = await repo.git.attempt(["rev-parse", "--revs-only", range, "--"]);
  const names = parsed.stdout.toString().split("\n").filter(Boolean);
  const ids = await Promise.all(names.map((name) => repo.objects.commitId(name.replace("^", ""))));
  if (parsed.exitCode !== 0 || names.length === 0 || ids.includes(undefined)) return unknown;
  if (names.length === 1) return ok(["--max-count=1", ...names]);
  const count = await countCommits(repo, names);
  if (count === 0) return failure("bad-range", `${range} holds no commits.`, hint);
  if (count <= MOST_COMMITS) return ok(names);
  const message = `${range} holds ${count} commits, and a summary takes at most ${MOST_COMMITS}.`;
  return failure("bad-range", message, "Name a shorter range.");
}

async function openCheckout(repo: Repo, folder: string): Promise<Outcome<Repo>> {
  const env = omitEnv(repo.git.env, GIT_LOCATION_VARIABLES);
  const opened = isFolder(folder) ? await openRepo(resolve(folder), env) : undefined;
  if (opened?.ok) return opened;
  const message = `--invoked-from names ${folder}, which is no folder of a git work tree.`;
  return failure(
    "not-a-repository",
    message,
    "Give it the path of a checkout. See them with: git worktree list",
  );
}
