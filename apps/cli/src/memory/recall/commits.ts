// One pass over the history, which keeps only the matches and the `Supersedes` links.
import { subjectOf } from "../../../../../checks/formats/commit-message.js";
import {
  type Entry,
  isRecord,
  type Link,
  pullRequestOf,
  readEntries,
  supersededLinks,
} from "../../../../../checks/formats/memory/entries.js";
import { Supersession } from "../../../../../checks/formats/memory/supersession.js";
import { isTooLarge } from "../../git/message-limits.js";
import type { Repo } from "../../git/repo.js";
import { type WalkedCommit, walkCommits, walkGraph } from "../../git/walk.js";
import type { Note, RecalledCommit } from "./types.js";

export interface Candidate extends Omit<WalkedCommit, "message"> {
  subject: string;
  entries: Entry[];
  pr?: number;
  supersededBy?: string;
}

interface Searched {
  /** With the superseded ones, newest first, and never a parent before its child. */
  commits: RecalledCommit[];
  /** The pull requests that a `Supersedes` names, unless in their own commit. */
  supersededPrs: Set<number>;
}

/** `select` is given the records a batch at a time. A message that `sieve` does not match is not read. */
export async function searchHistory(
  repo: Repo,
  tip: string,
  select: (records: Candidate[]) => Promise<Candidate[]>,
  note: Note,
  sieve?: RegExp,
): Promise<Searched> {
  const supersession = new Supersession();
  const linksOf = new Map<string, Link[]>();
  const supersededPrs = new Set<number>();
  const found: RecalledCommit[] = [];
  for await (const batch of walkCommits(repo, [tip])) {
    const records: Candidate[] = [];
    for (const commit of batch) {
      const { id, parents, committedAt, authoredAt, message } = commit;
      const isLeftOut = isTooLarge(message);
      if (isLeftOut) note(`Commit ${id.slice(0, 12)} is left out. Its message is over 1 MiB.`);
      const entries = isLeftOut || sieve?.test(message) === false ? [] : readEntries(message);
      if (entries.length === 0) {
        supersession.pass(id, parents);
        continue;
      }
      const subject = subjectOf(message);
      const pr = pullRequestOf(message);
      const links = supersededLinks(entries);
      if (links.length > 0) linksOf.set(id, links);
      for (const link of links) if ("pr" in link && link.pr !== pr) supersededPrs.add(link.pr);
      const [supersededBy] = supersession.visit({ id, pr }, parents, links);
      if (isRecord(entries))
        records.push({ id, parents, committedAt, authoredAt, subject, entries, pr, supersededBy });
    }
    for (const record of await select(records)) found.push(recalled(record));
  }
  const isSettled = supersession.isComplete || found.length === 0;
  return { commits: isSettled ? found : await inGraphOrder(repo, tip, found, linksOf), supersededPrs };
}

/** For a history whose dates put a parent before its child. The messages need no second reading. */
async function inGraphOrder(
  repo: Repo,
  tip: string,
  found: readonly RecalledCommit[],
  linksOf: ReadonlyMap<string, Link[]>,
): Promise<RecalledCommit[]> {
  const supersession = new Supersession();
  const byId = new Map(found.map((commit) => [commit.sha, commit]));
  const ordered: RecalledCommit[] = [];
  for await (const batch of walkGraph(repo, tip)) {
    for (const { id, parents } of batch) {
      const commit = byId.get(id);
      const [by] = supersession.visit({ id, pr: commit?.pr ?? undefined }, parents, linksOf.get(id) ?? []);
      if (commit) ordered.push({ ...commit, superseded: by !== undefined, supersededBy: by ?? null });
    }
    if (ordered.length === found.length) break;
  }
  return ordered;
}

function recalled({ id, authoredAt, subject, pr, entries, supersededBy }: Candidate): RecalledCommit {
  const values = (key: Entry["key"]): string[] =>
    entries.filter((entry) => entry.key === key).map(({ value }) => value);
  return {
    sha: id,
    date: /^\d/.test(authoredAt) ? authoredAt : null,
    subject,
    pr: pr ?? null,
    decision: values("Decision"),
    learning: values("Learning"),
    gotcha: values("Gotcha"),
    related: values("Related"),
    supersedes: values("Supersedes"),
    superseded: supersededBy !== undefined,
    supersededBy: supersededBy ?? null,
  };
}
