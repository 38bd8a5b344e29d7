import type { Fields } from "../../../../checks/formats/json.js";
import { digest } from "../system/digest.js";

const DEEPEST = 64;

/** The same for every copy of an event, however its keys are ordered. Collectors keep it, so it must never change. */
export function eventUid(event: unknown): string {
  return digest(inOrder(event, 0));
}

function inOrder(value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (depth === DEEPEST) return null;
  if (Array.isArray(value)) return value.map((item) => inOrder(item, depth + 1));
  const keys = Object.keys(value).sort();
  return { keys, values: keys.map((key) => inOrder((value as Fields)[key], depth + 1)) };
}
