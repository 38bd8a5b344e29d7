import { openEventLog } from "../events/log.js";
import type { LocalScope } from "./scope.js";
import type { Level, Note, Phase, Session } from "./state.js";

export type BreakerState = "closed" | "open" | "half-open";
export type HookResult = "passed" | "blocked" | "failed" | "timeout" | "skipped";

/** None holds free text. */
export type SessionEvent =
  | { event: "started" | "context-saved" }
  | { event: "phase"; phase: Phase }
  | { event: "note"; note_kind: Note["kind"]; posted: boolean }
  | { event: "commit"; commit: string }
  | { event: "push"; result: "pushed" | "failed"; commits: number }
  | { event: "issue"; action: "attached" | "created" | "commented" | "closed"; number: number }
  | { event: "hook"; name: string; result: HookResult; duration_ms: number }
  | { event: "breaker"; name: string; state: BreakerState }
  | { event: "violation"; violation: string; level: Level; code: string; reason: string }
  | { event: "reviewed"; violation: string; actor: string }
  | { event: "ended"; duration_ms: number; commits: number; violations: Record<string, number> };

/** Never throws. Gives a warning for the user if the events could not be kept. */
export function logSession(
  { repo, env, policy }: LocalScope,
  { id }: Partial<Pick<Session, "id">>,
  ...events: SessionEvent[]
): string | undefined {
  if (events.length === 0) return undefined;
  const bodies = events.map((event) => ({ kind: "session", ...event, session_id: id }));
  const subject = { sha: repo.refs.get(`refs/heads/${repo.branch}`), branch: repo.branch };
  return openEventLog(repo, env, "session").append(bodies, subject, policy.logs);
}
