import type { Problem } from "../../../../checks/kit/index.js";
import { builtinChecks } from "../../../../checks/registry.js";
import { nearest } from "../system/nearest.js";

const OWNED_NAME = /^[a-z0-9][a-z0-9-]*\/[a-z0-9][a-z0-9-]*$/;

/** Takes `<folder>:<owner>/<name>` apart. A check of no project has no folder. */
export function splitName(name: string): { folder?: string; short: string } {
  const colon = name.lastIndexOf(":");
  return colon < 1 ? { short: name } : { folder: name.slice(0, colon), short: name.slice(colon + 1) };
}

/** Why a team may not give its own check this name, with a spelling that it may use. */
export function checkNameFault(name: string): Problem | undefined {
  const reserved = name.startsWith("vinaya/");
  if (OWNED_NAME.test(name) && !reserved) return undefined;
  const core = nearest(
    name.replace(/^vinaya\//, ""),
    builtinChecks.map((check) => check.name),
  );
  const rename = `a check of your own is named owner/name, such as "${validSpelling(name)}"`;
  return {
    code: "config-check-name",
    message: reserved
      ? `"${name}" uses the owner "vinaya", which is reserved.`
      : `"${name}" is neither a core check nor of the form owner/name in lower case.`,
    hint: core === undefined ? `Rename it: ${rename}.` : `Did you mean "${core}"? If not, ${rename}.`,
  };
}

function validSpelling(name: string): string {
  const parts = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z0-9])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .split("/")
    .map((part) =>
      part
        .split(/[^a-z0-9]+/)
        .filter(Boolean)
        .join("-"),
    )
    .filter(Boolean);
  const owner = parts.length > 1 ? parts.shift() : undefined;
  return `${owner === undefined || owner === "vinaya" ? "team" : owner}/${parts.join("-") || "check"}`;
}
