import type { Repo } from "../../git/repo.js";
import type { Policy } from "../../policy/types.js";
import { reminderRules, ruleAt } from "./rules.js";
import { readState } from "./state.js";

export { reminderRules } from "./rules.js";

/**
 * The number of the rule that the next commit must acknowledge. Writes nothing. With the policy, it follows
 * the team's changes to the rules, and is absent when they leave none.
 */
export async function currentSlot(
  repo: Repo,
  sessionId?: string,
  policy?: Policy,
): Promise<number | undefined> {
  const { violation, acked, position } = await readState(repo, sessionId);
  if (violation !== undefined && acked === undefined) return violation;
  return ruleAt(reminderRules(policy), position)?.number;
}
