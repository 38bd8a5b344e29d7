import { spreadAmong } from "./durations.js";
import type { Run } from "./runs.js";
import { entryOf, type Seen } from "./seen.js";
import type { Recovery } from "./types.js";

/** Follows each streak of refusals, of one check on one branch, to the pass that ends it. */
export class Streaks {
  /** When each open streak began, by repository and branch and then by check. */
  readonly #open = new Map<string, Map<string, number>>();
  readonly #ended = new Map<string, number[]>();

  add({ results, policy }: Run, { repo, branch, time }: Seen): void {
    const place = `${repo ?? ""}\n${branch ?? ""}`;
    let open = this.#open.get(place);
    for (const { name, verdict, refusal } of results) {
      const began = open?.get(name);
      if (refusal && began === undefined) {
        // The gate's own refusals, as of a weakened policy, never show as a pass.
        if (policy?.checks && !Object.hasOwn(policy.checks, name)) continue;
        open ??= entryOf(this.#open, place, () => new Map());
        open.set(name, time);
      } else if (verdict === "pass" && began !== undefined) {
        open?.delete(name);
        entryOf(this.#ended, name, () => []).push(Math.max(0, time - began));
      }
    }
    if (open?.size === 0) this.#open.delete(place);
  }

  figures(): { all: Recovery; of(check: string): Recovery } {
    const open = new Map<string, number>();
    let allOpen = 0;
    for (const checks of this.#open.values()) {
      allOpen += checks.size;
      for (const name of checks.keys()) open.set(name, (open.get(name) ?? 0) + 1);
    }
    return {
      all: recoveryOf([...this.#ended.values()].flat(), allOpen),
      of: (check) => recoveryOf(this.#ended.get(check) ?? [], open.get(check) ?? 0),
    };
  }
}

function recoveryOf(times: readonly number[], open: number): Recovery {
  return { recovered: times.length, open, ...spreadAmong(times) };
}
