import type { Fields } from "../../../../checks/formats/json.js";
import { textsIn } from "../system/stored.js";
import { hashOf } from "./hash.js";
import { byText, entryOf, iso, keepLatest, type Seen, some, textIn } from "./seen.js";
import type { Bypasses, BypassSeen } from "./types.js";

const MOST_KINDS = 50;
const MOST_LATEST = 20;
/** From the agent hook's consent to the commit that it consented to. */
const FOLLOWS_MS = 10 * 60_000;

type Kind = Bypasses["kinds"]["items"][number];

/** Counts each bypass once, however often it was logged. */
export class BypassTally {
  readonly #known = new Set<number>();
  /** What the agent hook let through and no git hook has seen yet, by repository and branch. */
  readonly #allowed = new Map<string, { time: number; bypass: BypassSeen }[]>();
  readonly #kinds = new Map<string, Kind>();
  readonly #latest: BypassSeen[] = [];
  #count = 0;

  /** Gives the bypass, unless it has been counted. */
  add(event: Fields, seen: Seen): BypassSeen | undefined {
    const shas = textsIn(event.shas);
    const bypass: BypassSeen = {
      at: iso(seen.time),
      reason: textIn(event.reason) ?? "unknown",
      check: textIn(event.check),
      branch: seen.branch,
      role: seen.role,
      actor: textIn(event.actor),
      sha: shas[0] ?? null,
    };
    const identity = identityOf(bypass, textIn(event.input_fingerprint), shas, seen);
    if (identity !== undefined) {
      const hash = hashOf(JSON.stringify([seen.repo, bypass.reason, identity]));
      if (this.#known.has(hash)) return undefined;
      this.#known.add(hash);
    }
    if (bypass.reason === "no-verify" && this.#wasAllowed(bypass, seen)) return undefined;

    const kind = { reason: bypass.reason, mechanism: textIn(event.mechanism), check: bypass.check };
    const tally = entryOf(this.#kinds, JSON.stringify(kind), () => ({ ...kind, count: 0, last: "" }));
    tally.count += 1;
    tally.last = bypass.at;
    this.#count += 1;
    if (this.#latest.push(bypass) > MOST_LATEST) this.#latest.shift();
    return bypass;
  }

  #wasAllowed(bypass: BypassSeen, { repo, branch, stage, time }: Seen): boolean {
    const place = JSON.stringify([repo, branch]);
    const waiting = (this.#allowed.get(place) ?? [])
      .filter((one) => time - one.time <= FOLLOWS_MS)
      .slice(-100);
    const first = stage === "agent" ? undefined : waiting.pop();
    if (stage === "agent") waiting.push({ time, bypass });
    if (first) first.bypass.sha = bypass.sha;
    this.#allowed.delete(place);
    if (waiting.length > 0) this.#allowed.set(place, waiting);
    keepLatest(this.#allowed, 1000);
    return first !== undefined;
  }

  figures(seesNoVerify: boolean | null): Bypasses {
    const kinds = [...this.#kinds].sort(([keyA, a], [keyB, b]) => b.count - a.count || byText(keyA, keyB));
    return {
      seesNoVerify,
      kinds: some(
        kinds.map(([, kind]) => kind),
        MOST_KINDS,
      ),
      latest: { items: this.#latest.toReversed(), more: this.#count - this.#latest.length },
    };
  }
}

/** What is the same in each sighting of one bypass, where anything is. */
function identityOf(
  { reason, check }: BypassSeen,
  fingerprint: string | null,
  shas: readonly string[],
  { stage, branch, sha, pr }: Seen,
): unknown {
  if (fingerprint !== null) return fingerprint;
  // The label is seen again by every run on the pull request.
  if (reason === "waiver") return [check, pr ?? branch];
  // Each hook of one commit sees the variable, and so does each shard of a CI run.
  if (reason === "VINAYA_CHECK_EXCLUDE")
    return [check, branch, sha, stage.includes("commit") ? "commit" : stage];
  return shas.length > 0 ? [check, shas, stage === "pre-push"] : undefined;
}
