// Which checks have a meaning on the target.
import { packs } from "../../../../checks/registry.js";
import { declares } from "../gate/command/env.js";
import { definitionOf, type Policy, type ResolvedCheck } from "../policy/types.js";

/** What the target does not have, or has only by borrowing it from the branch. */
export const ABOUT_THE_CHANGE: readonly string[] = [
  ...["PR_NUMBER", "PR_BODY", "PR_BODY_FILE", "PR_LABELS"],
  ...["BRANCH", "VINAYA_PUSH_REFS", "VINAYA_PUSH_REFS_FILE"],
];

/** The rest judge the change, its messages, its pull request or a session, which the target cannot excuse. */
export function judgesFiles(check: ResolvedCheck): boolean {
  const { name, work, scope, validates, requiresOpenPr } = check;
  if (validates !== undefined || requiresOpenPr) return false;
  if (work.kind !== "builtin") return !declares(check, ...ABOUT_THE_CHANGE);
  const pack = packs.find(({ checks }) => checks.some((one) => one.name === name));
  return pack ? pack.name === "hygiene" : scope === "full" && !work.usesForge;
}

/** The check and all that it comes `after`, among `checks`. What those build is part of what it sees. */
export function withEarlier(check: ResolvedCheck, checks: readonly ResolvedCheck[]): ResolvedCheck[] {
  const chain = new Set([check]);
  for (const { after } of chain) for (const other of checks) if (after.includes(other.name)) chain.add(other);
  return [...chain];
}

/** All in a policy that decides what a check does. */
export function meaningOf(check: ResolvedCheck, { checks, scratch, alwaysRunTests }: Policy): unknown {
  return [withEarlier(check, checks).map(definitionOf), scratch.link, scratch.skip, alwaysRunTests];
}
