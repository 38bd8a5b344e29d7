// Rulings, in the words that each agent understands. None of them is `allow`, which would skip the person's own prompt.
import { writeLine } from "../output/print.js";
import { asTypedIn, indent, plain } from "../output/text.js";
import type { Payload } from "./payload.js";
import type { Action, Ruling } from "./types.js";

const ASK_IN_WORDS = "This is the person's decision. Ask them to make the change themselves.";

/** The events whose reply can add to what the model reads. */
const WITH_CONTEXT: Partial<Record<Action["kind"], string>> = {
  shell: "PreToolUse",
  edit: "PreToolUse",
  ran: "PostToolUse",
  start: "SessionStart",
};

export function verdictOf(rulings: readonly Ruling[], { canAsk }: Payload): Ruling["answer"] | "pass" {
  const some = (answer: Ruling["answer"]): boolean => rulings.some((ruling) => ruling.answer === answer);
  if (some("deny")) return "deny";
  if (some("ask")) return canAsk ? "ask" : "deny";
  return rulings.length > 0 ? "note" : "pass";
}

/** Prints the answer, and says whether the exit code must block. */
export function answer(payload: Payload, rulings: readonly Ruling[]): "blocked" | "done" {
  const verdict = verdictOf(rulings, payload);
  const kind = payload.action?.kind ?? "shell";
  const isStop = kind === "stop";
  const heading = {
    deny: isStop ? "Vinaya found faults in this work." : "Vinaya denied this call, and none of it ran.",
    ask: "Vinaya asks before this goes on.",
    note:
      isStop || WITH_CONTEXT[kind] === "PreToolUse" ? "Vinaya lets this go on, and notes:" : "Vinaya notes:",
    pass: "",
  }[verdict];
  const said = rulings.map((ruling, at) =>
    ruling.verbatim ? ruling.message : describe(ruling, payload, rulings[at + 1]),
  );
  const text = plain((rulings[0]?.verbatim ? said : [heading, ...said]).join("\n\n"));
  const reply =
    payload.agent === "cursor" ? cursorReply(verdict, kind, text) : claudeReply(verdict, kind, text);
  if (reply !== undefined) writeLine("stdout", JSON.stringify(reply));
  if (verdict !== "deny" || (isStop && payload.agent === "cursor")) return "done";
  writeLine("stderr", text);
  return "blocked";
}

/** Of several findings in a row with one cure, only the last says it. */
function describe(
  { check, code, message, hint, file, line, answer, folder }: Ruling,
  { canAsk, cwd }: Payload,
  next: Ruling | undefined,
): string {
  const at = line === undefined ? file : `${file}:${line}`;
  const place = file === undefined || message.startsWith(`${at} `) ? "" : `${at}: `;
  const cure = answer === "ask" && !canAsk ? `${hint}\n${ASK_IN_WORDS}` : hint;
  const level = answer === "note" ? "warning: " : "";
  const fault = `${level}${check} [${code}]: ${place}${message}`;
  if (next?.hint === hint && next.check === check && next.answer === answer) return fault;
  return `${fault}\n${indent(`fix: ${asTypedIn(folder ?? cwd, cure)}`, "  ")}`;
}

/** Codex reads the same. */
function claudeReply(verdict: string, kind: Action["kind"], text: string): object | undefined {
  if (verdict === "deny" || verdict === "pass") return undefined;
  const hookEventName = WITH_CONTEXT[kind];
  if (hookEventName === undefined) return { systemMessage: text };
  const said =
    verdict === "ask"
      ? { permissionDecision: "ask", permissionDecisionReason: text }
      : { additionalContext: text };
  return { hookSpecificOutput: { hookEventName, ...said } };
}

function cursorReply(verdict: string, kind: Action["kind"], text: string): object {
  if (kind === "stop") return verdict === "deny" ? { followup_message: text } : {};
  if (verdict === "pass" || WITH_CONTEXT[kind] === undefined) return {};
  if (kind === "start" || kind === "ran") return { additional_context: text };
  return verdict === "note"
    ? { agent_message: text }
    : { permission: verdict, user_message: text, agent_message: text };
}
