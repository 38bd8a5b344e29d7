import { keepLatest, type Seen } from "./seen.js";

/** Fewer runs in a row may be a look at an old commit, or a colleague who has not pulled. */
const STAYS = 3;
const MOST_STEPS_BACK = 100;

interface Place {
  version: string;
  /** The runs in a row under an earlier version. */
  back?: { version: string; first: Seen; runs: number };
}

/** Finds where a branch of one repository went back to an earlier policy, and stayed. */
export class Reverts {
  /** The version that each one took the place of. */
  readonly #replaced = new Map<string, string>();
  /** A pull request may be judged by its base's policy while the hooks use the branch's own. */
  readonly #places = { here: new Map<string, Place>(), forge: new Map<string, Place>() };

  replaces(version: string, earlier: string): void {
    this.#replaced.set(version, earlier);
  }

  /** Gives the version that was left and the first run after it, once this run shows that the return stays. */
  add(version: string, seen: Seen): { from: string; first: Seen } | undefined {
    if (seen.branch === null) return undefined;
    const places = this.#places[seen.ring === "pull-request" ? "forge" : "here"];
    const place = places.get(seen.branch);
    if (place?.version === version) {
      place.back = undefined;
      return undefined;
    }
    const successor = place && this.#successorOf(version, place.version);
    if (place === undefined || successor === undefined) {
      places.set(seen.branch, { version });
      keepLatest(places, 5000);
      return undefined;
    }
    if (place.back?.version !== version) place.back = { version, first: seen, runs: 0 };
    if (++place.back.runs < STAYS) return undefined;

    // It is now the later of the two, so the branches that follow make no change of their own.
    const earlier = this.#replaced.get(version);
    if (earlier === undefined) this.#replaced.delete(successor);
    else this.#replaced.set(successor, earlier);
    this.replaces(version, place.version);
    places.set(seen.branch, { version });
    return { from: place.version, first: place.back.first };
  }

  /** What took the place of `version` on the way to `latest`, if it lies on that way. */
  #successorOf(version: string, latest: string): string | undefined {
    let at: string | undefined = latest;
    for (let steps = 0; at !== undefined && steps < MOST_STEPS_BACK; steps++) {
      const earlier = this.#replaced.get(at);
      if (earlier === version) return at;
      at = earlier;
    }
    return undefined;
  }
}
