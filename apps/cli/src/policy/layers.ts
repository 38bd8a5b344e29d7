import { isFields } from "../../../../checks/formats/json.js";
import type { Config } from "./schema.js";

export const CONFIG_FILES: readonly string[] = [
  "vinaya.config.yaml",
  "vinaya.config.yml",
  "vinaya.config.json",
];
export const LOCAL_FILE = "vinaya.local.yaml";

/** Decides what a file may hold. What a project or the local file extends has that file's role. */
export type Role = "root" | "extended" | "project" | "local";

/** One config file that fits the schema. */
export interface Layer {
  /** Relative to the root. */
  file: string;
  config: Config;
}

/** The files that a policy is made from. Each list has the lowest layer first. */
export interface Stack<L extends Layer = Layer> {
  root: L[];
  projects: { folder: string; layers: L[] }[];
  local: L[];
}

/** Mappings merge by key. Any other value replaces the one beneath it. */
export function mergeSettings(configs: readonly Config[]): Config {
  return configs.reduce((lower, { checks: _checks, ...higher }) => merge(lower, higher) as Config, {});
}

function merge(lower: unknown, higher: unknown, key?: string): unknown {
  // Saying again that a pack is on leaves its options as they are.
  if (higher === true && isFields(lower)) return lower;
  if (!isFields(lower) || !isFields(higher)) return higher ?? lower;
  // A variable has one rule, though that may be spelled as a mapping.
  if (key === "env") return { ...lower, ...higher };
  const merged = Object.entries(higher).map(([name, value]) => [name, merge(lower[name], value, name)]);
  return { ...lower, ...Object.fromEntries(merged) };
}
