import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { Questions } from "../output/ask.js";
import { hasGrant, storeGrant } from "./grant.js";

/** What let the commit go ahead. */
export type Consent = "not-needed" | "grant" | "flag" | "once" | "always";

interface Occasion {
  needed: boolean;
  yes: boolean;
  id: string;
  showReview(): Promise<void>;
}

const CHOICES = { once: "Approve", always: "Approve always", deny: "Deny" } as const;

export async function obtainConsent(repo: Repo, occasion: Occasion): Promise<Outcome<Consent>> {
  if (!occasion.needed) return ok("not-needed");
  if (hasGrant(repo)) return ok("grant");
  if (occasion.yes) return ok("flag");
  const questions = new Questions();
  if (!questions.possible) {
    return failure(
      "not-approved",
      "A person has to approve this commit, and there is no terminal to ask on.",
      `Show them what --dry-run prints. Once they agree, run this again with: --yes --expect ${occasion.id}`,
    );
  }
  await occasion.showReview();
  const answer = await questions.choose("Commit this?", CHOICES, "deny").finally(() => questions.close());
  if (answer === "deny")
    return failure("not-approved", "The commit was denied.", "Change what was wrong, then run this again.");
  if (answer === "always") storeGrant(repo);
  return ok(answer);
}
