import type { Fields } from "../../../../checks/formats/json.js";
import { Reverts } from "./reverts.js";
import type { Run } from "./runs.js";
import { entryOf, iso, keepLatest, type Seen } from "./seen.js";
import type { PolicyChange, Some } from "./types.js";

const MOST_CHANGES = 50;
/** The versions whose checks are remembered, to compare a new one with. */
const MOST_COMPARED = 100;

type Version = NonNullable<Run["policy"]>;
type Difference = Pick<PolicyChange, "detailed" | "added" | "removed" | "changed">;

interface History {
  known: Map<string, { runs: number }>;
  /** In the order in which they were last used. */
  recent: Map<string, Version>;
  last?: string;
  /** The last version on each branch that no local file was part of. */
  onBranch: Map<string | null, string>;
  reverts: Reverts;
}

/** A change is the first sight of a version, or a revert. Runs that alternate between known ones make none. */
export class PolicyChanges {
  /** For each check, the counts of runs of the versions that had it. */
  readonly #listed = new Map<string, { runs: number }[]>();
  readonly #repos = new Map<string | null, History>();
  readonly #changes: PolicyChange[] = [];
  #count = 0;

  add(policy: Version, seen: Seen): void {
    const history = entryOf(this.#repos, seen.repo, noHistory);
    const { version } = policy;
    if (!history.known.has(version)) this.#noteNew(policy, history, seen);
    entryOf(history.known, version, () => this.#list(policy)).runs += 1;
    if (history.last !== version || (policy.checks && !history.recent.get(version)?.checks)) {
      const kept = history.recent.get(version);
      history.recent.delete(version);
      history.recent.set(version, kept?.checks ? kept : policy);
      history.last = version;
      keepLatest(history.recent, MOST_COMPARED);
    }
    if (policy.local) return;
    history.onBranch.set(seen.branch, version);
    keepLatest(history.onBranch, 5000);
    const revert = history.reverts.add(version, seen);
    if (revert) this.#note(revert.from, history.recent.get(revert.from)?.checks, policy, revert.first);
  }

  #list({ checks = {} }: Version): { runs: number } {
    const use = { runs: 0 };
    for (const name of Object.keys(checks)) entryOf(this.#listed, name, () => []).push(use);
    return use;
  }

  runsWith(check: string): number {
    return (this.#listed.get(check) ?? []).reduce((sum, { runs }) => sum + runs, 0);
  }

  #noteNew(policy: Version, history: History, seen: Seen): void {
    const before = history.recent.get(history.onBranch.get(seen.branch) ?? "") ?? nearest(policy, history);
    // The team's policy, seen for the first time after someone's own, is not new.
    if (before === undefined || (before.local && !policy.local)) return;
    history.reverts.replaces(policy.version, before.version);
    this.#note(before.version, before.checks, policy, seen);
  }

  #note(from: string, checks: Fields | undefined, policy: Version, { time, repo, branch, sha }: Seen): void {
    const { version: to, local } = policy;
    const change = { at: iso(time), repo, branch, sha, from, to, local };
    this.#count += 1;
    // A revert is known only some runs after it was made.
    const place = this.#changes.findLastIndex(({ at }) => at <= change.at) + 1;
    this.#changes.splice(place, 0, { ...change, ...difference(checks, policy.checks) });
    if (this.#changes.length > MOST_CHANGES) this.#changes.shift();
  }

  figures(): Some<PolicyChange> {
    return { items: this.#changes, more: this.#count - this.#changes.length };
  }
}

function noHistory(): History {
  return { known: new Map(), recent: new Map(), onBranch: new Map(), reverts: new Reverts() };
}

/** The log does not say where a new branch was cut, so it is held against the version that is most like it. */
function nearest(policy: Version, { recent }: History): Version | undefined {
  const ranked = [...recent.values()].reverse().map((other) => {
    const { detailed, added, removed, changed } = difference(other.checks, policy.checks);
    return { other, distance: detailed ? added.length + removed.length + changed.length : 1e6 };
  });
  return ranked.sort((a, b) => Number(a.other.local) - Number(b.other.local) || a.distance - b.distance)[0]
    ?.other;
}

function difference(before: Fields | undefined, after: Fields | undefined): Difference {
  if (!before || !after) return { detailed: false, added: [], removed: [], changed: [] };
  const names = Object.keys(after);
  return {
    detailed: true,
    added: names.filter((name) => !Object.hasOwn(before, name)),
    removed: Object.keys(before).filter((name) => !Object.hasOwn(after, name)),
    changed: names.filter((name) => Object.hasOwn(before, name) && before[name] !== after[name]),
  };
}
