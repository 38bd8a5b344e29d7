import { composed } from "../../../../../checks/formats/composed.js";
import { CannotJudge, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { ForgeClient } from "../../forge/port.js";
import { momentOf } from "../../git/moment.js";
import type { Repo } from "../../git/repo.js";
import { GitError } from "../../git/run.js";
import { openPathFilter } from "../../git/walk.js";
import { commitNamed } from "../ref.js";
import { memorySettings } from "../settings.js";
import { readStore } from "../store/read.js";
import { type Candidate, searchHistory } from "./commits.js";
import { compileMatcher, type Matcher } from "./matcher.js";
import { pathMatcher } from "./paths.js";
import { mergedWithMemory } from "./pull-requests.js";
import { sieveFor } from "./sieve.js";
import type { Note, Recalled, RecalledEntry, RecallQuery } from "./types.js";

export type { Recalled, RecallQuery } from "./types.js";

const DEFAULT_LIMIT = 50;

/** A query whose every part has been read and found sound. */
interface Search extends RecallQuery {
  paths: readonly string[];
  cwd: string;
  tip: string;
  matching: Matcher;
  notBefore: number;
  note: Note;
}

/** Looks memory up, and prints nothing. A bad query, a refused config and a failure of git are all outcomes. */
export async function recall(
  repo: Repo,
  forge: ForgeClient,
  query: RecallQuery,
  note: Note = () => {},
): Promise<Outcome<Recalled>> {
  const { paths = [], cwd = repo.root, ref = "HEAD", since } = query;
  const matching = compileMatcher(query.match);
  if (!matching.ok) return matching;
  if (paths.some((path) => path === "" || path.includes("\0")))
    return failure(
      "bad-pathspec",
      "A path is empty, or holds a NUL.",
      "Name a file or a folder, such as src.",
    );
  try {
    const notBefore = since === undefined ? ok(0) : await momentOf("--since", since, "start");
    if (!notBefore.ok) return notBefore;
    const tip = await commitNamed(repo, ref);
    if (tip.ok) {
      const read = { tip: tip.value, matching: matching.value, notBefore: notBefore.value / 1000 };
      return ok(await search(repo, forge, { ...query, ...read, paths, cwd, note }));
    }
    const isUnborn =
      ref === "HEAD" && repo.branch !== undefined && !repo.refs.has(`refs/heads/${repo.branch}`);
    return isUnborn ? ok(firstOf({ store: [], commits: [], prs: [], prsSkipped: false })) : tip;
  } catch (error) {
    if (error instanceof CannotJudge || error instanceof GitError)
      return { ok: false, problem: error.problem };
    throw error;
  }
}

async function search(repo: Repo, forge: ForgeClient, query: Search): Promise<Recalled> {
  const { paths, matching, note } = query;
  const wantsPrs = query.pr !== false && paths.length === 0;
  const fetching = wantsPrs ? mergedWithMemory(forge, query.limit ?? DEFAULT_LIMIT, note) : [];
  const [store, fetched, history] = await Promise.all([
    query.store === false ? [] : searchStore(repo, query),
    fetching,
    // Only the history knows which pull requests are superseded.
    (async () =>
      query.commit !== false || (await fetching)?.length ? searchCommits(repo, query) : undefined)(),
  ]);
  const prs = matching(fetched ?? [], ({ title, memory }) => [title, memory]).map((pull) => ({
    ...pull,
    superseded: history?.supersededPrs.has(pull.number) ?? false,
  }));
  const isShown = ({ superseded }: { superseded: boolean }): boolean => query.history === true || !superseded;
  const commits = history?.commits.filter(isShown) ?? [];
  return firstOf({ store, commits, prs: prs.filter(isShown), prsSkipped: fetched === undefined }, query.top);
}

async function searchStore(
  repo: Repo,
  { tip, paths, cwd, matching, note }: Search,
): Promise<RecalledEntry[]> {
  const settings = await memorySettings(repo);
  if (!settings.ok) throw new CannotJudge(settings.problem);
  const { entries, notes } = await readStore(repo, tip, settings.value.store);
  for (const text of notes) note(text);
  const isAsked = pathMatcher(paths, repo.root, cwd);
  const there = entries.filter(
    (entry) => paths.length === 0 || entry.paths.some((path) => isAsked(composed(path))),
  );
  return matching(there, ({ name, description, body }) => [name, description, body]).map(
    ({ name, type, description, file, body }) => ({ name, type, description, file, body }),
  );
}

async function searchCommits(repo: Repo, query: Search): ReturnType<typeof searchHistory> {
  const { tip, paths, cwd, matching, notBefore } = query;
  if (repo.shallow)
    query.note("This clone is shallow, so older memory is missing. Get it with: git fetch --unshallow");
  if (query.commit === false) return searchHistory(repo, tip, async () => [], query.note);
  const filter = paths.length === 0 ? undefined : openPathFilter(repo, cwd, paths);
  const select = async (records: Candidate[]): Promise<Candidate[]> => {
    const recent = records.filter(({ committedAt }) => committedAt >= notBefore);
    const matches = matching(recent, searchedIn);
    return filter?.touching(matches) ?? matches;
  };
  try {
    return await searchHistory(repo, tip, select, query.note, sieveFor(query.match && composed(query.match)));
  } finally {
    filter?.close();
  }
}

function searchedIn({ subject, entries }: Candidate): string[] {
  return [subject, ...entries.filter(({ key }) => key !== "Supersedes").map(({ value }) => value)];
}

function firstOf(
  { store, commits, prs, prsSkipped }: Omit<Recalled, "suppressed">,
  top = Infinity,
): Recalled {
  const cut = ({ length }: readonly unknown[]): number => Math.max(0, length - top);
  return {
    store: store.slice(0, top),
    commits: commits.slice(0, top),
    prs: prs.slice(0, top),
    suppressed: { store: cut(store), commits: cut(commits), prs: cut(prs) },
    prsSkipped,
  };
}
