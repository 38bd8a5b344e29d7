import type { Problem } from "../../../../../checks/kit/index.js";
import type { Policy } from "../../policy/types.js";
import type { Action, Ruling, Scene } from "../types.js";

const NAME = "memory-forge";
const WRITES = /\b(gh\s+pr|glab\s+mr)\s+(create|new|edit|update|merge|accept)\b/;

export async function memoryForge(scene: Scene): Promise<Ruling[]> {
  const { action, here, script } = scene;
  if (script.fault !== undefined) {
    const hint = "Correct its syntax, or write the pull request in a short command of its own.";
    const message = `The command cannot be read: ${script.fault}.`;
    return unjudgedWrite({ code: "command-unparsable", message, hint }, action, here.policy);
  }
  if (!script.calls.some(({ program }) => program === "gh" || program === "glab")) return [];
  return (await import("./gh-pr.js")).ghPr(scene, NAME);
}

/** A text that nobody could scan is not sent. */
export function unjudgedWrite(problem: Problem, action: Action, policy: Policy | undefined): Ruling[] {
  const isOn = policy?.guards.includes(NAME) && policy.interceptWrites;
  const writes = isOn && action.kind === "shell" && WRITES.test(action.command);
  return writes ? [{ ...problem, check: NAME, answer: "deny" }] : [];
}
