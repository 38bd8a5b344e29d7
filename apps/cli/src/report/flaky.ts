import { countLeading } from "../../../../checks/kit/index.js";
import { hashOf } from "./hash.js";
import type { Run } from "./runs.js";
import { byText, entryOf, iso, type Seen } from "./seen.js";
import { Spool } from "./spool.js";
import type { Flaky } from "./types.js";

interface Verdicts {
  /** A hash of each input that passed. Any of them may fail later, so none can be forgotten. */
  passes: Spool;
  /** For each failure, a hash of its input, its time and the number of its branch. */
  failures: Spool;
}

/** Finds the inputs that a check both passed and failed. */
export class Flakes {
  readonly #checks = new Map<string, Verdicts>();
  readonly #branches = new Map<string | null, number>();
  /** Says of a check whether its fingerprint is to be trusted, in a summary that is too old to give a basis. */
  readonly #isSteady: (check: string) => boolean;

  constructor(isSteady: (check: string) => boolean) {
    this.#isSteady = isSteady;
  }

  add({ results, policy }: Run, { repo, branch, stage, sha, time }: Seen): void {
    if (policy === undefined) return;
    const hasBases = policy.checks !== undefined;
    const seed = hashOf(hasBases ? (repo ?? "") : [repo, branch, stage, sha, policy.version].join("\n"));
    for (const { name, verdict, basis, fingerprint } of results) {
      const input = hasBases ? basis : this.#isSteady(name) ? fingerprint : null;
      if (input === null || (verdict !== "pass" && verdict !== "fail")) continue;
      const { passes, failures } = entryOf(this.#checks, name, noVerdicts);
      if (verdict === "pass") passes.push(hashOf(input, seed));
      else {
        failures.push(hashOf(input, seed));
        failures.push(time);
        failures.push(entryOf(this.#branches, branch, () => this.#branches.size));
      }
    }
  }

  figures(): Flaky[] {
    const branches = [...this.#branches.keys()];
    const found = [...this.#checks].flatMap(([check, { passes, failures }]): Flaky[] => {
      const failed = Float64Array.from(hashesOf(failures)).sort();
      const passedToo = alsoIn(failed, passes);
      const inputs = passedToo.reduce((sum, mark) => sum + mark, 0);
      if (inputs === 0) return [];
      let latest = { time: -Infinity, branch: 0 };
      for (const [hash, time, branch] of triples(failures)) {
        if (time >= latest.time && passedToo[rankOf(hash, failed)]) latest = { time, branch };
      }
      return [{ check, inputs, latest: { at: iso(latest.time), branch: branches[latest.branch] ?? null } }];
    });
    return found.sort((a, b) => b.inputs - a.inputs || byText(a.check, b.check));
  }
}

function noVerdicts(): Verdicts {
  return { passes: new Spool(), failures: new Spool() };
}

function* triples(spool: Spool): Generator<[number, number, number]> {
  const some: number[] = [];
  for (const chunk of spool.chunks()) {
    for (const value of chunk) if (some.push(value) === 3) yield some.splice(0) as [number, number, number];
  }
}

function* hashesOf(failures: Spool): Generator<number> {
  for (const [hash] of triples(failures)) yield hash;
}

/** Marks the first place of each of the sorted hashes that is among `others`. */
function alsoIn(sorted: Float64Array, others: Spool): Uint8Array {
  const marks = new Uint8Array(sorted.length);
  if (sorted.length === 0) return marks;
  for (const chunk of others.chunks()) {
    for (const hash of chunk) {
      const at = rankOf(hash, sorted);
      if (sorted[at] === hash) marks[at] = 1;
    }
  }
  return marks;
}

function rankOf(hash: number, sorted: Float64Array): number {
  return countLeading(sorted, (other) => other < hash);
}
