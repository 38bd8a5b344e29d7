import { existsSync } from "node:fs";
import { join } from "node:path";
import { subjectOf } from "../../../../checks/formats/commit-message.js";
import { failure, type Outcome, ok, shellWord, shortList } from "../../../../checks/kit/index.js";
import { commitsIn, isRebasing, mergeBase } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { copyNotes, rewordCommits } from "../git/reword.js";
import { judgeHistory } from "./judge-history.js";
import { withSkipTrailer } from "./skip-trailer.js";

export interface Marking {
  scanned: number;
  marked: { sha: string; newSha: string; subject: string }[];
  /** The marked commits and those after them. */
  rewritten: number;
  signaturesDropped: string[];
  oldHead: string;
  newHead: string;
}

/** The trailer excuses a commit from these checks alone, and not from this code. */
const EXCUSED = ["commit-subject", "commit-body"];
const UNEXCUSED_CODE = "vsd-skip-removed";

const UNDER_WAY = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "sequencer", "BISECT_LOG"];

/** Adds the skip trailer to the commits of a range that need it. The branch moves last, in one step. */
export async function markRebased(
  around: Parameters<typeof judgeHistory>[0],
  range: string,
): Promise<Outcome<Marking>> {
  const { repo } = around;
  if (isRebasing(repo) || UNDER_WAY.some((name) => existsSync(join(repo.gitDir, name)))) {
    return failure(
      "git-busy",
      "A rebase, merge, cherry-pick, revert or bisection is under way.",
      "Finish or abort it first; git status says how.",
    );
  }
  const ends = await readRange(repo, range);
  if (!ends.ok) return ends;
  const { from, to, head } = ends.value;
  const judged = await judgeHistory(around, to, [`^${from}`]);
  if (!judged.ok) return judged;
  const { commits, findings, problems } = judged.value;
  if (problems[0] !== undefined) return { ok: false, problem: problems[0] };
  const failing = new Set(
    findings
      .filter(
        ({ check, severity, code }) =>
          EXCUSED.includes(check) && severity === "error" && code !== UNEXCUSED_CODE,
      )
      .flatMap(({ commit }) => commit ?? []),
  );
  const published = await refusePublished(repo, [...failing], head);
  if (!published.ok) return published;

  const later = failing.size === 0 ? [] : await commitsIn(repo, [head, `^${from}`]);
  const reworded = await rewordCommits(
    repo,
    later.map(({ id }) => id),
    (id, message) => (failing.has(id) ? withSkipTrailer(message) : message),
  );
  if (!reworded.ok) return reworded;
  const { ids, unsigned } = reworded.value;
  const newHead = ids.get(head) ?? head;
  if (newHead !== head) {
    await copyNotes(repo, ids);
    const ref = repo.branch === undefined ? "HEAD" : `refs/heads/${repo.branch}`;
    const reason = "vinaya discipline mark-rebased";
    await repo.git.bytes(["update-ref", "--create-reflog", "-m", reason, ref, newHead, head]);
  }
  const marked = commits
    .filter(({ id }) => failing.has(id))
    .map(({ id, message }) => ({
      sha: id,
      newSha: ids.get(id) ?? id,
      subject: subjectOf(message),
    }));
  const counts = { scanned: commits.length, marked, rewritten: ids.size };
  return ok({ ...counts, signaturesDropped: unsigned, oldHead: head, newHead });
}

/** `A..B`, or `A` for `A..HEAD`, as `git rebase` reads it. */
async function readRange(
  repo: Repo,
  range: string,
): Promise<Outcome<{ from: string; to: string; head: string }>> {
  const names = range.split("..");
  const [from, to, head] = await Promise.all(
    [names[0], names[1], ""].map((name) => repo.objects.commitId(name || "HEAD")),
  );
  if (!from || !to || !head || range === "" || names.length > 2 || range.includes("...")) {
    const example = shellWord(`origin/${repo.defaultBranch ?? "main"}..HEAD`);
    return failure("usage", `"${range}" is no range of commits in this clone.`, `Write it as: ${example}`);
  }
  if ((await mergeBase(repo, to, [head])) === to) return ok({ from, to, head });
  return failure(
    "range-off-branch",
    `${names[1]} is not on the branch that is checked out, which is the only one that is rewritten.`,
    "Switch to its branch, and run this again.",
  );
}

async function refusePublished(repo: Repo, failing: readonly string[], head: string): Promise<Outcome<void>> {
  const remotes = [...repo.config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  for (const remote of failing.length === 0 ? [] : remotes) {
    // A clone that was made with `git init` has no `<remote>/HEAD`.
    const named = await repo.objects.commitId(`refs/remotes/${remote}/HEAD`);
    const tips = named
      ? [named]
      : ["main", "master"].flatMap((name) => repo.refs.get(`refs/remotes/${remote}/${name}`) ?? []);
    if (tips.length === 0) continue;
    const unpublished = new Set(
      (await repo.git.text(["rev-list", head, "--not", ...tips, "--"])).split("\n"),
    );
    const published = failing.filter((id) => !unpublished.has(id)).map((id) => id.slice(0, 12));
    if (published.length === 0) continue;
    const start = named ? `${remote}/HEAD` : tips[0]?.slice(0, 12);
    return failure(
      "commit-published",
      `The default branch of ${remote} already has ${shortList(published)}, so nothing was rewritten.`,
      `Mark only the commits after it: vinaya discipline mark-rebased ${shellWord(`${start}..HEAD`)}`,
    );
  }
  return ok(undefined);
}
