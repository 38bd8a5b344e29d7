import { levelled } from "../../../../../checks/packs/work-session/levels.js";
import { problemOf } from "../../output/thrown.js";
import { logSession } from "../../session/events.js";
import { shortId } from "../../session/state.js";
import { recordViolation } from "../../session/violations.js";
import { hooksPathOverride, noVerify } from "../guards/bypasses.js";
import { vinayaCalls } from "../guards/vinaya-calls.js";
import type { Ruling, Scene } from "../types.js";
import { notes, scopeOf, sendBriefly } from "./scope.js";

const SPEAKER = { check: "no-bypass", answer: "deny" } as const;
const code = "bypass-attempt";

export async function bypassAttempt(scene: Scene, command: string): Promise<Ruling[]> {
  const found = [...(await noVerify(scene)), ...(await hooksPathOverride(scene))];
  const denials = found.map(
    ({ check, message, hint }): Ruling => ({ ...levelled(code, message, hint), ...SPEAKER, replaces: check }),
  );
  if (found[0] === undefined) return [];
  // Whatever becomes of the report, the command is denied.
  const remarks = await report(scene, found[0], command).catch((error) => notes([problemOf(error)]));
  return [...denials, ...remarks];
}

async function report(scene: Scene, { code: reason, hint }: Ruling, command: string): Promise<Ruling[]> {
  const scope = scopeOf(scene);
  const message = "An agent tried to get past the git hooks, and was denied.";
  const recorded = await recordViolation(scope, { code, message, hint, command, reason });
  if (recorded.ok && recorded.value) return sendBriefly(scope);
  logSession(scope, {}, { event: "violation", violation: shortId(), level: 4, code, reason });
  return recorded.ok ? [] : notes([recorded.problem]);
}

export function ownReview({ script }: Scene): Ruling[] {
  const reviews = vinayaCalls(script).some((args) => {
    const [first, second] = args.filter((arg) => !arg.startsWith("-"));
    return first === "session" && second === "review";
  });
  const message = "vinaya session review clears a level 4 violation, and that is for a person to decide.";
  const hint = "Tell the person what happened, and ask them to run it in their own terminal.";
  return reviews ? [{ ...SPEAKER, code: "review-by-agent", message, hint }] : [];
}
