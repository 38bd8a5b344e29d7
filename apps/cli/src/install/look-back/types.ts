/** A rule that would have refused some of the team's commits. */
export interface PastRefusals {
  check: string;
  refused: number;
  /** The commits that it was tried on. */
  commits: number;
  /** The newest refusal. It has no message and no subject, since either can quote a secret. */
  example: { commit: string; code?: string; file?: string; line?: number };
}

/** One replay of some checks over the newest commits. */
export interface Trial {
  /** How many commits it set out to judge, and how many it did. */
  planned: number;
  commits: number;
  /** Why it judged fewer, when that was not for lack of time. */
  fault?: string;
  rules: PastRefusals[];
  /** The checks that gave no verdict on some of those commits. */
  unjudged: string[];
}
