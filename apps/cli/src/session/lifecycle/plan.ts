import { BUILT_IN_HOOKS } from "../../../../../checks/packs/work-session/hook-entries.js";
import type { Settings } from "../../policy/sessions.js";
import type { Moment, PlannedHook } from "./types.js";

const MOMENTS: readonly Moment[] = ["start", "commit", "end"];
const DEFAULTS = { priority: 100, required: false, timeoutSeconds: 60 };

/** The hooks that are switched on, in the order in which they run. */
export function plannedHooks({ hooks: entries }: Settings, moments = MOMENTS): PlannedHook[] {
  const names = new Set([...BUILT_IN_HOOKS, ...entries].map(({ name }) => name));
  const hooks = [...names]
    .map((name) => ({
      ...DEFAULTS,
      ...BUILT_IN_HOOKS.find((hook) => hook.name === name),
      ...entries.find((entry) => entry.name === name),
      name,
    }))
    .filter(({ enabled }) => enabled !== false)
    .sort((a, b) => a.priority - b.priority || (a.name < b.name ? -1 : 1));
  return moments.flatMap((on) =>
    closingAfterRequired(hooks.filter((hook) => hook.on === on).map((hook) => ({ ...hook, on }))),
  );
}

/** An end that is blocked must have closed nothing, whatever the priorities say. */
function closingAfterRequired(hooks: PlannedHook[]): PlannedHook[] {
  const from = hooks.findIndex(({ name }) => name === "close-issues");
  const to = hooks.findLastIndex(({ required }) => required);
  if (from !== -1 && from < to) hooks.splice(to, 0, ...hooks.splice(from, 1));
  return hooks;
}
