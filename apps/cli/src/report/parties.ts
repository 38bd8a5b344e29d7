import { byText, entryOf, noTotals, type Seen, some } from "./seen.js";
import { type Party, type Report, RINGS, type Ring, type Some, type Totals } from "./types.js";

const MOST_PARTIES = 10;

/** The totals of the whole log, and of each ring, repository, branch, role, host and actor. */
export class Parties {
  readonly #all = noTotals();
  readonly #rings = new Map<Ring, Totals>();
  readonly #repos = new Map<string, Totals>();
  readonly #branches = new Map<string, Totals>();
  readonly #roles = new Map<string, Totals>();
  readonly #hosts = new Map<string, Totals>();
  readonly #actors = new Map<string, Totals>();

  /** The totals that an event adds to. */
  of({ ring, repo, branch, role, host }: Seen, actor: string | null = null): Totals[] {
    const totals = [
      this.#all,
      entryOf(this.#rings, ring, noTotals),
      entryOf(this.#roles, role, noTotals),
      entryOf(this.#hosts, host, noTotals),
    ];
    if (repo !== null) totals.push(entryOf(this.#repos, repo, noTotals));
    if (branch !== null) totals.push(entryOf(this.#branches, branch, noTotals));
    if (actor !== null) totals.push(entryOf(this.#actors, actor, noTotals));
    return totals;
  }

  figures(): Pick<Report, "totals" | "rings" | "repos" | "who"> {
    const repos = [...this.#repos].sort(([nameA, a], [nameB, b]) => b.runs - a.runs || byText(nameA, nameB));
    return {
      repos: repos.slice(0, MOST_PARTIES).map(([name]) => name),
      totals: this.#all,
      rings: RINGS.map((ring) => ({ ring, ...(this.#rings.get(ring) ?? noTotals()) })),
      who: {
        branches: foremost(this.#branches),
        roles: foremost(this.#roles),
        actors: foremost(this.#actors),
        hosts: foremost(this.#hosts),
      },
    };
  }
}

function foremost(parties: Map<string, Totals>): Some<Party> {
  const trouble = ({ refusedRuns, bypasses }: Totals): number => refusedRuns + bypasses;
  const ranked = [...parties].sort(
    ([nameA, a], [nameB, b]) =>
      trouble(b) - trouble(a) || b.durationMs - a.durationMs || byText(nameA, nameB),
  );
  const { items, more } = some(ranked, MOST_PARTIES);
  return { items: items.map(([name, totals]) => ({ name, ...totals })), more };
}
