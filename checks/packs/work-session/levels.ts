import type { Finding } from "../../kit/index.js";

export const LEVELS = {
  "vague-issue": 1,
  "vague-message": 1,
  "late-push": 1,
  unpushed: 2,
  uncommitted: 2,
  "no-issue": 3,
  untested: 3,
  "too-many-domains": 3,
  "unrelated-tests": 3,
  "bypass-attempt": 4,
  "hook-bypass": 4,
  "session-locked": 4,
} as const;

export type LevelledCode = keyof typeof LEVELS;

/** A finding that starts with its level, and has that level's severity. */
export function levelled<Code extends LevelledCode>(
  code: Code,
  message: string,
  hint: string,
): Finding<Code> {
  const level = LEVELS[code];
  return { code, severity: level === 1 ? "warning" : "error", message: `[L${level}] ${message}`, hint };
}
