// Which records a later commit has replaced. It is worked out from the history each time, and never stored.
import type { Commit } from "../../kit/index.js";
import {
  distinct,
  type Entry,
  type Link,
  parseLink,
  pullRequestOf,
  readEntries,
  subjectOf,
  supersededLinks,
} from "./entries.js";

/** What a link can name a commit by. */
export interface Target {
  id: string;
  pr?: number;
}

const SHORTEST_HASH = 7;

export function names(link: Link, { id, pr }: Target): boolean {
  return "pr" in link ? link.pr === pr : id.startsWith(link.hash);
}

/**
 * Follows `Supersedes` down a history that is given child before parent. Each commit that is still awaited has
 * one bit for each superseder that descends from it, so nothing is kept of the commits that have gone by.
 */
export class Supersession {
  readonly #awaited = new Map<string, bigint>();
  readonly #claims = new Map<string | number, { link: Link; by: string; bit: bigint }[]>();
  #superseders = 0n;

  /** Takes the next commit with what it supersedes, and gives the newest descendant that supersedes it. */
  visit(commit: Target, parents: readonly string[], links: readonly Link[]): string | undefined {
    const above = this.#awaited.get(commit.id) ?? 0n;
    this.#awaited.delete(commit.id);
    const by = above === 0n ? undefined : this.#superseder(commit, above);
    const handedDown = links.length === 0 ? above : above | this.#claim(commit.id, links);
    for (const parent of parents) {
      const other = this.#awaited.get(parent);
      this.#awaited.set(parent, other === undefined ? handedDown : other | handedDown);
    }
    return by;
  }

  #claim(by: string, links: readonly Link[]): bigint {
    const bit = this.#superseders++;
    for (const link of links) {
      const key = "pr" in link ? link.pr : link.hash.slice(0, SHORTEST_HASH);
      const claims = this.#claims.get(key) ?? [];
      claims.push({ link, by, bit });
      this.#claims.set(key, claims);
    }
    return 1n << bit;
  }

  #superseder(commit: Target, above: bigint): string | undefined {
    const [byHash, byNumber] = [commit.id.slice(0, SHORTEST_HASH), commit.pr ?? 0].map((key) =>
      this.#claims.get(key)?.find(({ link, bit }) => names(link, commit) && ((above >> bit) & 1n) === 1n),
    );
    return (byHash && byNumber && byNumber.bit < byHash.bit ? byNumber : (byHash ?? byNumber))?.by;
  }
}

/**
 * What a squash of these commits has to keep: each entry once, oldest first, with the commit that made it.
 * The commits come parent before child, as `context.commits()` gives them.
 *
 * A superseded commit keeps its own `Supersedes`, since nothing is ever revived. A `Supersedes` that names one
 * of these commits by its hash has done its work, and would name nothing after a squash.
 */
export function liveEntries(
  commits: readonly Pick<Commit, "id" | "parents" | "message">[],
): (Entry & { commit: string })[] {
  const supersession = new Supersession();
  const isSpent = ({ key, value }: Entry): boolean => {
    const link = key === "Supersedes" ? parseLink(value) : undefined;
    return link !== undefined && "hash" in link && commits.some((commit) => names(link, commit));
  };
  const newestFirst = commits.toReversed().map(({ id, parents, message }) => {
    const entries = readEntries(message);
    const pr = pullRequestOf(subjectOf(message));
    const isLive = supersession.visit({ id, pr }, parents, supersededLinks(entries)) === undefined;
    return entries
      .filter((entry) => (isLive || entry.key === "Supersedes") && !isSpent(entry))
      .map((entry) => ({ ...entry, commit: id }));
  });
  return distinct(newestFirst.reverse().flat());
}
