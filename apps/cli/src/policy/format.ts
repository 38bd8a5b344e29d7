import type { Fault } from "./types.js";

/** The fault of a config that says it is in a later format, whose keys may mean something else. */
export function newerFormat(data: unknown): Fault | undefined {
  const version: unknown = Object(data).version;
  if (!Number.isInteger(version) || Number(version) <= 1) return undefined;
  return {
    code: "config-newer",
    message: `This config has format version ${version}, and this Vinaya reads only version 1.`,
    hint: "Update Vinaya to the version that the rest of the team uses.",
    path: ["version"],
  };
}
