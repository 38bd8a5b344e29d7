// The option `hooks`: a team's own steps in a session's life, and changes to the built-in ones.
import type { Option, Slip } from "../../kit/index.js";

export type HookMoment = "start" | "commit" | "end";

/** As the config gives it. One that is not built in has `on` and `run`. */
export interface HookEntry {
  name: string;
  on?: HookMoment;
  run?: readonly string[];
  priority?: number;
  enabled?: boolean;
  required?: boolean;
  timeoutSeconds?: number;
}

export const BUILT_IN_HOOKS: readonly {
  name: string;
  on: HookMoment;
  priority: number;
  required: boolean;
}[] = [
  { name: "load-context", on: "start", priority: 10, required: false },
  { name: "issues", on: "start", priority: 20, required: true },
  { name: "baseline", on: "start", priority: 30, required: false },
  { name: "push", on: "commit", priority: 10, required: false },
  { name: "issue-comment", on: "commit", priority: 20, required: false },
  { name: "verify-pushed", on: "end", priority: 10, required: true },
  { name: "save-context", on: "end", priority: 20, required: false },
  { name: "quality", on: "end", priority: 30, required: false },
  { name: "close-issues", on: "end", priority: 40, required: false },
];

export const hooksOption: Option & { type: "records"; default: readonly [] } = {
  key: "packs.work-session.hooks",
  type: "records",
  default: [],
  description:
    "Commands to run when a session starts, commits or ends. An entry with the name of a built-in hook changes its `priority`, `enabled` or `timeoutSeconds`.",
  example: "[{ name: notify, on: end, run: ./notify.sh }]",
  fields: [
    { key: "name", type: "string", description: "A name of your own, or that of a built-in hook." },
    { key: "on", type: "choice", choices: ["start", "commit", "end"], description: "When it runs." },
    { key: "run", type: "command", description: "The command. No shell reads it." },
    { key: "priority", type: "integer", description: "The lowest runs first. Your own hooks have 100." },
    { key: "enabled", type: "boolean", description: "`false` switches it off." },
    { key: "required", type: "boolean", description: "Whether its failure stops the session from going on." },
    { key: "timeoutSeconds", type: "integer", least: 1, description: "How long it may take, if not 60." },
  ],
  slip(list: readonly unknown[]) {
    const entries = list as readonly Partial<HookEntry>[];
    const names = new Set<string | undefined>();
    for (const [index, entry] of entries.entries()) {
      const slip = names.has(entry.name)
        ? { at: ["name"], value: entry.name, expected: "a name that no other entry has" }
        : slipIn(entry);
      if (slip) return { ...slip, at: [index, ...slip.at] };
      names.add(entry.name);
    }
    return undefined;
  },
};

function slipIn(entry: Partial<HookEntry>): Slip | undefined {
  const builtIn = BUILT_IN_HOOKS.find(({ name }) => name === entry.name);
  if (builtIn === undefined) {
    const missing = (["name", "on", "run"] as const).filter((key) => entry[key] === undefined);
    if (missing.length === 0) return undefined;
    const expected = `a hook with ${missing.join(" and ")}, as in { name: notify, on: end, run: ./notify.sh }`;
    return { at: [], value: entry, expected };
  }
  const fixed = (["run", "on", "required"] as const).find(
    (key) => entry[key] !== undefined && (key === "run" || entry[key] !== builtIn[key]),
  );
  if (fixed)
    return { at: [fixed], value: entry[fixed], expected: `left out for the built-in hook ${builtIn.name}` };
  if (!builtIn.required || entry.enabled !== false) return undefined;
  return { at: ["enabled"], value: false, expected: `true for the required hook ${builtIn.name}` };
}
