// Which commits were made in this worktree while the session was open.
import { beyond } from "../../git/reachable.js";
import { type Move, movesSince } from "../../git/reflog.js";
import type { Repo } from "../../git/repo.js";
import type { Session } from "../state.js";

export interface Made {
  sha: string;
  tree: string;
  subject: string;
  /** When the session got it. */
  at: string;
  /** An amend and a rebase keep this, so it tells a commit's successor. */
  authored: string;
  /** Made by `git commit`, which runs commit-msg. A replay runs none. */
  command?: string;
}

const BY_COMMIT = /^commit(?: \(([\w-]+)\))?:/;
const BY_REPLAY =
  /^(?:(?:cherry-pick|revert|am): (?!fast-forward$)|(?:merge|pull)\b.*: Merge made by |(?:rebase|pull)\b.*? \((?:pick|reword|edit|squash|fixup|continue|merge)\): (?!fast-forward$))/;
const ONLY_MOVES =
  /^(?:checkout|reset|clone|fetch|branch|merge|pull|rebase|cherry-pick|am|initial pull)\b|^$/i;

/** Oldest first, those that were later rewritten or given up included. `also` names one that the reflog may lack. */
export async function madeCommits(repo: Repo, session: Session, also?: string): Promise<Made[]> {
  const since = Math.floor(Date.parse(session.startedAt) / 1000);
  const moves = await movesSince(repo, { mark: session.reflogMark, at: since, commit: session.startHead });
  const known = new Map(session.commits.map(({ sha, at }) => [sha, at]));
  const steps = await stepsOf(repo, moves, session.startHead);
  const details = await detailsOf(repo, [
    ...known.keys(),
    ...steps.map(({ sha }) => sha),
    ...(also ? [also] : []),
  ]);

  const likeness = (sha: string): string => `${details.get(sha)?.tree} ${details.get(sha)?.authored}`;
  const ours = new Set([...known.keys()].map(likeness));
  const making = new Map<string, Move>();
  for (const { sha, move } of steps) {
    // A script made the commit if the two are of one moment. If it only reworded one of ours, the dates are the old ones.
    const isFresh = sha === move.commit && Math.abs(move.at - (details.get(sha)?.committed ?? 0)) <= 1;
    if (making.has(sha) || !(isMaking(move.message) || isFresh || ours.has(likeness(sha)))) continue;
    making.set(sha, move);
    ours.add(likeness(sha));
  }
  const order = new Set([
    ...[...known.keys()].filter((sha) => !making.has(sha)),
    ...making.keys(),
    ...(also ? [also] : []),
  ]);
  return [...order].flatMap((sha) => {
    const found = details.get(sha);
    if (found === undefined) return [];
    const { committed, ...commit } = found;
    const move = making.get(sha);
    const at =
      known.get(sha) ?? (sha === also ? new Date().toISOString() : within(session, move?.at ?? committed));
    return [{ ...commit, at, command: move && commandOf(move.message) }];
  });
}

/** The commits that each move may have made. A script chooses the reflog's words, and can bring several at once. */
async function stepsOf(
  repo: Repo,
  moves: readonly Move[],
  start: string | undefined,
): Promise<{ sha: string; move: Move }[]> {
  const steps = [];
  for (const [at, move] of moves.entries()) {
    const from = moves[at - 1]?.commit ?? start;
    if (isMaking(move.message)) steps.push([{ sha: move.commit, move }]);
    else if (!ONLY_MOVES.test(move.message)) {
      const brought = from === undefined ? [move.commit] : [...(await beyond(repo, [move.commit], [from]))];
      steps.push(brought.reverse().map((sha) => ({ sha, move })));
    }
  }
  return steps.flat();
}

function isMaking(message: string): boolean {
  return BY_COMMIT.test(message) || BY_REPLAY.test(message);
}

function commandOf(message: string): string | undefined {
  const [whole, kind] = BY_COMMIT.exec(message) ?? [];
  return whole && (kind === "amend" ? "git commit --amend" : "git commit");
}

/** A committer date may be any date. One from outside the session is replaced by the present. */
function within({ startedAt }: Session, seconds: number): string {
  const [start, time, now] = [Date.parse(startedAt), seconds * 1000, Date.now()];
  return new Date(time > start - 1000 && time <= now ? Math.max(time, start) : now).toISOString();
}

type Details = Omit<Made, "at" | "command"> & { committed: number };

async function detailsOf(repo: Repo, shas: readonly string[]): Promise<Map<string, Details>> {
  if (shas.length === 0) return new Map();
  const args = [
    "log",
    "-z",
    "--no-walk",
    "--ignore-missing",
    "--stdin",
    "--no-show-signature",
    "--encoding=UTF-8",
  ];
  const entries = await repo.git.fields([...args, "--format=%H %T %ct %at %s", "--"], {
    input: `${shas.join("\n")}\n`,
  });
  return new Map(
    entries.map((entry) => {
      const [sha = "", tree = "", committed, authored = "", ...words] = entry.split(" ");
      return [sha, { sha, tree, subject: words.join(" "), authored, committed: Number(committed) }];
    }),
  );
}
