import { hasName } from "../../formats/names.js";
import { type Forge, type Outcome, ok } from "../../kit/index.js";

export type Waiver =
  | { state: "absent" }
  | { state: "granted"; actor: string }
  /** The label is there, but whoever put it there last is unknown or no principal. */
  | { state: "untrusted"; actor?: string };

/** A label waives while it is on the pull request, and only if a principal was the last to add it. */
export async function labelWaiver(forge: Forge, number: number, label: string): Promise<Outcome<Waiver>> {
  const pull = await forge.pullRequest(number);
  if (!pull.ok) return pull;
  if (!hasName(pull.value?.labels ?? [], label)) return ok({ state: "absent" });
  const actor = await forge.labelActor(number, label);
  return actor.ok ? waiverBy(forge, actor.value) : actor;
}

/** What a waiver label is worth, given who added it. */
export async function waiverBy(forge: Forge, actor: string | undefined): Promise<Outcome<Waiver>> {
  if (!actor) return ok({ state: "untrusted" });
  const principals = await forge.principals();
  if (!principals.ok) return principals;
  return ok({ state: principals.value.includes(actor.toLowerCase()) ? "granted" : "untrusted", actor });
}
