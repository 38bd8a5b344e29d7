import type { Problem } from "../../../../../checks/kit/index.js";

/** One line of the doctor's report. Its code is stable. */
export interface Item {
  code: string;
  level: "ok" | "warning" | "error";
  message: string;
  /** `null` when there is nothing to put right. */
  cure: string | null;
}

export const fine = (code: string, message: string): Item => ({ code, level: "ok", message, cure: null });
export const warning = (code: string, message: string, cure: string): Item => ({
  code,
  level: "warning",
  message,
  cure,
});
export const error = (code: string, message: string, cure: string): Item => ({
  code,
  level: "error",
  message,
  cure,
});

export function itemOf(level: "warning" | "error", { code, message, hint }: Problem): Item {
  return { code, level, message, cure: hint };
}

export function orElse(faults: Item[], allWell: Item): Item[] {
  return faults.length > 0 ? faults : [allWell];
}
