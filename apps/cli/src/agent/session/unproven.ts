import { failedProof } from "../../../../../checks/packs/work-session/push-after-commit-findings.js";
import { readSession } from "../../session/store.js";
import type { Ruling, Scene } from "../types.js";

/** An agent is told to push at every stop, so it would send what nobody has looked at. */
export function unprovenPush({ script, here }: Scene): Ruling[] {
  if (!script.gitCalls.some(({ subcommand }) => subcommand === "push")) return [];
  const session = readSession(here.repo);
  const held = session.ok && session.value?.commits.find(({ unproven, pushed }) => unproven && !pushed);
  if (!held) return [];
  const hint = `A person decides whether it may be pushed. To see it: git show ${held.sha.slice(0, 12)}`;
  return [{ check: "push-after-commit", answer: "ask", code: "push-held", message: failedProof(held), hint }];
}
