// The reflog of HEAD, of which each worktree has its own.
import { digest } from "../system/digest.js";
import type { Repo } from "./repo.js";
import { gitFailed } from "./run.js";

/** Where HEAD went, and why. Times are in seconds. */
export interface Move {
  commit: string;
  at: number;
  message: string;
}

const PAGE = 200;
/** Two resets in one second give the same entry, so a place is known by several. */
const MARK_LENGTH = 3;
const START = "start";

/** Newest first. Empty before the first commit, and where git keeps no reflog. */
async function newestMoves(repo: Repo, count: number): Promise<Move[]> {
  const args = ["log", "-g", "-z", `-${count}`, "--no-show-signature", "--date=unix", "--ignore-missing"];
  const { exitCode, stdout, stderr } = await repo.git.attempt([...args, "--format=%H %gd %gs", "HEAD", "--"]);
  if (exitCode !== 0 && (await repo.objects.commitId("HEAD")) !== undefined) throw gitFailed(args, stderr);
  return stdout
    .toString()
    .split("\0")
    .flatMap((entry) => {
      const [, commit, at, message = ""] = /^(\w+) \S*@\{(\d+)\} (.*)$/s.exec(entry) ?? [];
      return commit === undefined ? [] : [{ commit, at: Number(at), message }];
    });
}

function markAt(moves: readonly Move[], at: number): string {
  return digest(moves.slice(at, at + MARK_LENGTH));
}

/** Names the reflog's present end. Its times cannot, since `GIT_COMMITTER_DATE` sets them. */
export async function reflogMark(repo: Repo): Promise<string> {
  const moves = await newestMoves(repo, MARK_LENGTH);
  return moves.length === 0 ? START : markAt(moves, 0);
}

/** Oldest first. Once git has expired the marked entries, the time and the commit of that moment stand in. */
export async function movesSince(
  repo: Repo,
  since: { mark?: string; at: number; commit?: string },
): Promise<Move[]> {
  for (let count = PAGE; ; count *= 20) {
    const moves = await newestMoves(repo, count);
    const marked = moves.findIndex((_, at) => markAt(moves, at) === since.mark);
    if (marked !== -1) return moves.slice(0, marked).reverse();
    if (moves.length === count) continue;
    const isEarlier = ({ at, commit }: Move): boolean =>
      at < since.at || (at === since.at && commit === since.commit);
    const earlier = since.mark === START ? -1 : moves.findIndex(isEarlier);
    return (earlier === -1 ? moves : moves.slice(0, earlier)).reverse();
  }
}
