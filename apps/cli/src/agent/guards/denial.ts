import type { Ruling } from "../types.js";

/** For a guard whose name is also its code. */
export function denial(code: string, message: string, hint: string): Ruling {
  return { check: code, answer: "deny", code, message, hint };
}
