// Which records a later commit has replaced. It is worked out from the history each time, and never stored.
import type { Commit } from "../../kit/index.js";
import {
  distinct,
  type Entry,
  type Link,
  parseLink,
  pullRequestOf,
  readEntries,
  supersededLinks,
} from "./entries.js";

/** What a link can name a commit by. */
interface Target {
  id: string;
  pr?: number;
}

const SHORTEST_HASH = 7;

function names(link: Link, { id, pr }: Target): boolean {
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

  /** Takes the next commit with what it supersedes, and gives the descendants that supersede it, newest first. */
  visit(commit: Target, parents: readonly string[], links: readonly Link[]): string[] {
    const above = this.#awaited.get(commit.id) ?? 0n;
    const by = above === 0n ? [] : this.#supersedersOf(commit, above);
    if (links.length > 0) this.#awaited.set(commit.id, above | this.#claim(commit.id, links));
    this.pass(commit.id, parents);
    return by;
  }

  /** Takes the next commit, if that supersedes nothing and is no record. */
  pass(id: string, parents: readonly string[]): void {
    const above = this.#awaited.get(id) ?? 0n;
    this.#awaited.delete(id);
    for (const parent of parents) {
      const other = this.#awaited.get(parent);
      this.#awaited.set(parent, other === undefined || other === above ? above : other | above);
    }
  }

  /** After a whole history, whether it came in order: a parent that came too soon is awaited for ever. */
  get isComplete(): boolean {
    return this.#awaited.size === 0;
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

  #supersedersOf(commit: Target, above: bigint): string[] {
    const byHash = this.#claims.get(commit.id.slice(0, SHORTEST_HASH)) ?? [];
    return [...byHash, ...(this.#claims.get(commit.pr ?? 0) ?? [])]
      .filter(({ link, bit }) => names(link, commit) && ((above >> bit) & 1n) === 1n)
      .sort((a, b) => Number(a.bit - b.bit))
      .map(({ by }) => by);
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
  const byStart = new Map<string, string[]>();
  for (const { id } of commits) {
    const start = id.slice(0, SHORTEST_HASH);
    byStart.set(start, [...(byStart.get(start) ?? []), id]);
  }
  const isSpent = ({ key, value }: Entry): boolean => {
    const link = key === "Supersedes" ? parseLink(value) : undefined;
    if (link === undefined || !("hash" in link)) return false;
    return byStart.get(link.hash.slice(0, SHORTEST_HASH))?.some((id) => names(link, { id })) ?? false;
  };
  const newestFirst = commits.toReversed().map(({ id, parents, message }) => {
    const entries = readEntries(message);
    const pr = pullRequestOf(message);
    const isLive = supersession.visit({ id, pr }, parents, supersededLinks(entries)).length === 0;
    return entries
      .filter((entry) => (isLive || entry.key === "Supersedes") && !isSpent(entry))
      .map((entry) => ({ ...entry, commit: id }));
  });
  return distinct(newestFirst.reverse().flat());
}
