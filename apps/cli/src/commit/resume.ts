// Whether a stored attempt may be taken up again.
import { type Failure, failure, type Outcome, ok, shortList } from "../../../../checks/kit/index.js";
import { nameInRepo } from "../git/listed-paths.js";
import { editsBetween } from "../git/listed-tree.js";
import type { Repo } from "../git/repo.js";
import { attemptFile } from "./attempt.js";
import { conditionsOf, resumeCommand } from "./failure.js";
import type { Hooks } from "./hooks.js";
import { describePosition, type Position, samePosition } from "./position.js";
import { landedCommit } from "./proof.js";
import { type Attempt, type Stored, startOver } from "./record.js";
import { pathsOf, stagedTree, without } from "./review.js";

interface Resumption {
  attempt: Attempt;
  /** Its commit, when only the proof is left to do. */
  landed?: string;
}

interface Terms {
  paths: readonly string[];
  acceptHookChanges: boolean;
  flags: readonly string[];
}

const MOST_FAILURES = 3;

export async function resumable(
  repo: Repo,
  stored: Stored,
  now: Position,
  terms: Terms,
): Promise<Outcome<Resumption>> {
  if (!("attempt" in stored)) {
    const hint = "See with git log -1 whether the commit was made. If not, run the whole command again.";
    return stored.state === "none"
      ? failure("no-attempt", "No attempt is stored for this checkout.", hint)
      : failure("attempt-damaged", `${attemptFile(repo)} is damaged, or is from a newer Vinaya.`, hint);
  }
  const { attempt } = stored;
  const landed = await landedCommit(repo, attempt, now);
  if (landed !== undefined) return ok({ attempt, landed });
  if (stored.state === "dropped") {
    const hint = `Run the whole command again: ${startOver(repo, attempt)}`;
    return failure("no-attempt", "The last attempt had a level 3 finding, so it cannot be resumed.", hint);
  }
  if (!samePosition(attempt, now)) {
    return failure(
      "state-changed",
      `The attempt was made on ${describePosition(attempt)}, and this is ${describePosition(now)}.`,
      `Go back there, or forget it with vinaya commit --abandon, or start over here: ${startOver(repo, attempt)}`,
    );
  }
  return (await indexChanged(repo, attempt, terms)) ?? ok({ attempt });
}

async function indexChanged(repo: Repo, attempt: Attempt, terms: Terms): Promise<Failure | undefined> {
  const index = await stagedTree(repo);
  if (!index.ok) return index;
  // The attempt ended before it had staged anything.
  if (index.value.tree === attempt.indexBefore) return undefined;
  const changed = pathsOf(await editsBetween(repo, attempt.tree, index.value.tree));
  const listed = [
    ...attempt.entries.map(({ path }) => path),
    ...terms.paths.map((path) => nameInRepo(repo, path) ?? path),
  ];
  const unlisted = without(changed, listed);
  if (changed.length === 0 || (terms.acceptHookChanges && unlisted.length === 0)) return undefined;
  const first =
    unlisted.length > 0
      ? `Unstage ${shortList(unlisted)}, or give all paths anew after --. Then run`
      : "Look at git diff --cached. If it is right, run";
  return failure(
    "index-changed",
    `The index no longer holds what was reviewed: ${shortList(changed)}.`,
    `${first}: ${resumeCommand([...terms.flags, "--accept-hook-changes"])}`,
  );
}

export function repeatedFailure(repo: Repo, attempt: Attempt, id: string, hooks: Hooks): Failure | undefined {
  const { count = 0, conditions } = attempt.failure ?? {};
  if (count < MOST_FAILURES || conditions !== conditionsOf(id, hooks)) return undefined;
  return failure(
    "repeated-failure",
    `This commit has failed ${count} times in a row with the same files, message, hooks and config.`,
    `Fix the cause, then resume. If it lay outside those and is gone, start over: ${startOver(repo, attempt)}`,
  );
}
