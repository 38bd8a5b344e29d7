// Rulings, in the words that each agent understands. None of them is `allow`, which would skip the person's own prompt.
import { writeLine } from "../output/print.js";
import { asTyped, indent, plain } from "../output/text.js";
import type { Payload } from "./payload.js";
import type { Ruling } from "./types.js";

const ASK_IN_WORDS = "This is the person's decision. Ask them to make the change themselves.";

export function verdictOf(rulings: readonly Ruling[], { canAsk }: Payload): Ruling["answer"] | "pass" {
  const some = (answer: Ruling["answer"]): boolean => rulings.some((ruling) => ruling.answer === answer);
  if (some("deny")) return "deny";
  if (some("ask")) return canAsk ? "ask" : "deny";
  return rulings.length > 0 ? "note" : "pass";
}

/** Prints the answer, and says whether the exit code must block. */
export function answer(payload: Payload, rulings: readonly Ruling[]): "blocked" | "done" {
  const verdict = verdictOf(rulings, payload);
  const isStop = payload.action?.kind === "stop";
  const heading = {
    deny: isStop ? "Vinaya found faults in this work." : "Vinaya denied this call, and none of it ran.",
    ask: "Vinaya asks before this goes on.",
    note: "Vinaya lets this go on, and notes:",
    pass: "",
  }[verdict];
  const text = plain([heading, ...rulings.map((ruling) => describe(ruling, payload))].join("\n\n"));
  const reply =
    payload.agent === "cursor" ? cursorReply(verdict, isStop, text) : claudeReply(verdict, isStop, text);
  if (reply !== undefined) writeLine("stdout", JSON.stringify(reply));
  if (verdict !== "deny" || (isStop && payload.agent === "cursor")) return "done";
  writeLine("stderr", text);
  return "blocked";
}

function describe({ check, code, message, hint, file, line, answer }: Ruling, { canAsk }: Payload): string {
  const place = file === undefined ? "" : `${file}${line === undefined ? "" : `:${line}`}: `;
  const cure = answer === "ask" && !canAsk ? `${hint}\n${ASK_IN_WORDS}` : hint;
  const level = answer === "note" ? "warning: " : "";
  return `${level}${check} [${code}]: ${place}${message}\n${indent(`fix: ${asTyped(cure)}`, "  ")}`;
}

/** Codex reads the same. */
function claudeReply(verdict: string, isStop: boolean, text: string): object | undefined {
  if (verdict === "deny" || verdict === "pass") return undefined;
  if (isStop) return { systemMessage: text };
  const said =
    verdict === "ask"
      ? { permissionDecision: "ask", permissionDecisionReason: text }
      : { additionalContext: text };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", ...said } };
}

function cursorReply(verdict: string, isStop: boolean, text: string): object {
  if (isStop) return verdict === "deny" ? { followup_message: text } : {};
  if (verdict === "pass") return {};
  return verdict === "note"
    ? { agent_message: text }
    : { permission: verdict, user_message: text, agent_message: text };
}
