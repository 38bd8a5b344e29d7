// What a config file may hold, given the part that it plays.
import { agentGuards, builtinChecks } from "../../../../checks/registry.js";
import { LOCAL_FILE, type Role } from "./layers.js";
import { checkNameFault, splitName } from "./names.js";
import type { Fault } from "./types.js";

const PROJECT_KEYS: readonly string[] = ["checks", "defaults", "extends", "version", "$schema"];
const MOVE_IT = "Move it to the config at the root of the repository.";

export function roleFaults(data: unknown, role: Role): Fault[] {
  const keys = keysOf(data).flatMap((key): Fault[] => {
    const message = misplacedKey(key, role);
    return message ? [{ code: "config-misplaced", message, hint: MOVE_IT, path: [key], atKey: true }] : [];
  });
  const names = keysOf(Object(data).checks).flatMap((name): Fault[] => {
    const place = { path: ["checks", name], atKey: true };
    const { folder, short } = splitName(name);
    const core = [...builtinChecks, ...agentGuards].some((check) => check.name === name);
    if (role === "project" && (core || folder !== undefined)) {
      const message = `A project names only its own checks, as owner/name, and "${name}" is not one.`;
      return [{ code: "config-misplaced", message, hint: MOVE_IT, ...place }];
    }
    const fault = core ? undefined : checkNameFault(short.includes("/") ? short : name);
    return fault ? [{ ...fault, ...place }] : [];
  });
  return [...keys, ...names];
}

function misplacedKey(key: string, role: Role): string | undefined {
  if (key === "principals" && role !== "root") {
    return "principals is read only from the root config on the forge's default branch, so here it would trust nobody.";
  }
  if (role === "project" && !PROJECT_KEYS.includes(key)) {
    return `A project's config holds only ${PROJECT_KEYS.join(", ")}, and not ${key}.`;
  }
  if (role === "local" && key === "projects") {
    return `projects is the same for everyone, so ${LOCAL_FILE} cannot set it.`;
  }
  return undefined;
}

function keysOf(value: unknown): string[] {
  return typeof value === "object" && !Array.isArray(value) ? Object.keys(value ?? {}) : [];
}
