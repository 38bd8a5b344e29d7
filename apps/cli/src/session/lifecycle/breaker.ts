import type { Settings } from "../../policy/sessions.js";
import type { BreakerState } from "../events.js";
import type { Breaker, Session } from "../state.js";

function breakerOf({ breakers }: Session, name: string): Breaker {
  return (Object.hasOwn(breakers, name) && breakers[name]) || { failures: 0 };
}

/** How long until the next trial. A clock that was set back must not keep a breaker open. */
export function secondsToTrial(session: Session, name: string, settings: Settings): number {
  const age = (Date.now() - Date.parse(breakerOf(session, name).openedAt ?? "")) / 1000;
  return age >= 0 ? Math.max(0, Math.ceil(settings["breaker.resetSeconds"] - age)) : 0;
}

export function breakerState(session: Session, name: string, settings: Settings): BreakerState {
  if (breakerOf(session, name).openedAt === undefined) return "closed";
  return secondsToTrial(session, name, settings) > 0 ? "open" : "half-open";
}

/** Taking the trial starts the wait anew, so that of two processes only one gets it. */
export function askBreaker(session: Session, name: string, settings: Settings): BreakerState {
  const state = breakerState(session, name, settings);
  if (state === "half-open") breakerOf(session, name).openedAt = new Date().toISOString();
  return state;
}

/** Gives the breaker's new state, if this run opened or closed it. */
export function tellBreaker(
  session: Session,
  name: string,
  failed: boolean,
  settings: Settings,
): BreakerState | undefined {
  const before = breakerOf(session, name);
  if (!failed) {
    delete session.breakers[name];
    return before.openedAt === undefined ? undefined : "closed";
  }
  const failures = before.failures + 1;
  const opens = before.openedAt !== undefined || failures >= settings["breaker.failures"];
  const openedAt = opens ? new Date().toISOString() : undefined;
  session.breakers = { ...session.breakers, [name]: { failures, openedAt } };
  return opens ? "open" : undefined;
}
