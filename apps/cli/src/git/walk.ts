// A whole history, read as it comes. No `log.*` setting bears on what is read.

import type { Commit } from "../../../../checks/kit/index.js";
import { logBatches } from "./history.js";
import { MOST_READ_OF_COMMIT } from "./message-limits.js";
import type { Repo } from "./repo.js";
import { Git } from "./run.js";
import { streamGit } from "./stream.js";

interface Node {
  id: string;
  parents: string[];
}

export interface WalkedCommit extends Node {
  /** The committer's date, in seconds. */
  committedAt: number;
  /** In ISO 8601, with the author's offset. */
  authoredAt: string;
  /** One that `isTooLarge` may have lost its end. */
  message: string;
}

const SIZES = { leastBytes: 256 * 1024, mostBytes: MOST_READ_OF_COMMIT };

/** Newest first. Where a clock was wrong or dates are equal, a parent may come before one of its children. */
export async function* walkCommits(repo: Repo, range: readonly string[]): AsyncGenerator<WalkedCommit[]> {
  const args = ["rev-list", "--parents", "--encoding=UTF-8", "--format=%ct %aI%n%B%x00", ...range, "--"];
  for await (const batch of streamGit(repo.git, args, "\0", SIZES).batches) {
    yield batch.map((text) => {
      const idsAt = text.indexOf(" ") + 1;
      const datesAt = text.indexOf("\n", idsAt) + 1;
      const messageAt = text.indexOf("\n", datesAt) + 1;
      const authoredAt = text.indexOf(" ", datesAt) + 1;
      const ids = text.slice(idsAt, datesAt - 1).split(" ");
      return {
        id: ids[0] ?? "",
        parents: ids.slice(1),
        committedAt: Number(text.slice(datesAt, authoredAt)),
        authoredAt: text.slice(authoredAt, messageAt - 1),
        message: text.slice(messageAt),
      };
    });
  }
}

/** Newest first, and never a parent before its child. For that git has to hold the whole graph. */
export async function* walkGraph(repo: Repo, tip: string): AsyncGenerator<Node[]> {
  const args = ["rev-list", "--parents", "--date-order", tip, "--"];
  for await (const batch of streamGit(repo.git, args, "\n").batches) {
    yield batch.map((line) => {
      const [id = "", ...parents] = line.split(" ");
      return { id, parents };
    });
  }
}

/** With their authors. Newest first, and each line of history in one piece. */
export async function* walkLog(repo: Repo, range: readonly string[]): AsyncGenerator<Commit> {
  for await (const batch of logBatches(repo, range)) yield* batch;
}

interface PathFilter {
  /** Those that differ from their first parent there. A merge thus counts for what it brought in. */
  touching<N extends Node>(commits: readonly N[]): Promise<N[]>;
  close(): void;
}

/** One git process answers for any number of commits. The pathspecs start at the folder `cwd`. */
export function openPathFilter(repo: Repo, cwd: string, pathspecs: readonly string[]): PathFilter {
  const args = ["diff-tree", "--stdin", "-r", "-s", "--root", "--ignore-submodules=none", "--", ...pathspecs];
  const { batches, input, close } = streamGit(new Git(cwd, repo.git.env), args, "\n");
  return {
    close,
    async touching(commits) {
      // Git repeats a line that names no object, and flushes its output then.
      input.write(
        `${commits.map(({ id, parents }) => `${[id, ...parents.slice(0, 1)].join(" ")}\n`).join("")}.\n`,
      );
      const named = new Set<string>();
      while (!named.has(".")) for (const line of (await batches.next()).value ?? ["."]) named.add(line);
      return commits.filter(({ id }) => named.has(id));
    },
  };
}
