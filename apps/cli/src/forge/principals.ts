import { failure, type Outcome, ok } from "../../../../checks/kit/outcome.js";
import { newerFormat } from "../policy/format.js";
import { CONFIG_FILES } from "../policy/layers.js";

/** The trusted logins. `read` gives a file of the default branch, as the forge has it. */
export async function readPrincipals(
  read: (path: string) => Promise<Outcome<Uint8Array | undefined>>,
): Promise<Outcome<string[]>> {
  for (const file of CONFIG_FILES) {
    const bytes = await read(file);
    if (!bytes.ok) return bytes;
    if (bytes.value !== undefined) return principalsIn(file, bytes.value);
  }
  return ok([]);
}

async function principalsIn(file: string, bytes: Uint8Array): Promise<Outcome<string[]>> {
  const unusable = (cause: string) =>
    failure(
      "forge-unreachable",
      `The principals cannot be read from ${file} on the default branch: ${cause}.`,
      `Merge a correction of ${file} into the default branch. Until then nobody is trusted.`,
    );
  const read = await (await import("../policy/from-files.js")).configData(bytes);
  if (!read.ok) return unusable(read.problem.message.replace(/\.$/, ""));
  const config = read.value;
  if (typeof config !== "object" || Array.isArray(config)) return unusable("it is not a map of settings");
  const newer = newerFormat(config);
  if (newer)
    return failure(
      "forge-unreachable",
      `The principals cannot be read from ${file} on the default branch. ${newer.message}`,
      newer.hint,
    );
  const logins: unknown[] = [(config as { principals?: unknown }).principals ?? []].flat();
  if (!logins.every((login) => typeof login === "string"))
    return unusable("principals is not a list of logins");
  return ok(logins.map((login) => login.toLowerCase()));
}
