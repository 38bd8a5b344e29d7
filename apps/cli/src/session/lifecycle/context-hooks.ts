import { previousContext } from "../context/previous.js";
import { saveContext } from "../context/save.js";
import type { HookAnswer, HookCall } from "./types.js";

export function loadContext({ scope, session }: HookCall): HookAnswer {
  const { context, warnings } = previousContext(scope, session.id);
  return { previous: context, findings: warnings };
}

export async function storeContext({ scope }: Pick<HookCall, "scope">): Promise<HookAnswer> {
  const saved = await saveContext(scope);
  return saved.ok ? { findings: saved.value.warnings, saved: saved.value.path } : { failed: saved.problem };
}
