import { failure, type Outcome, ok } from "../../../../checks/kit/outcome.js";
import { cleanText } from "../../../../checks/kit/text.js";
import { CONFIG_FILES } from "../policy/layers.js";

/** The trusted logins. `read` gives a file of the default branch, as the forge has it. */
export async function readPrincipals(
  read: (path: string) => Promise<Outcome<Uint8Array | undefined>>,
): Promise<Outcome<string[]>> {
  for (const file of CONFIG_FILES) {
    const bytes = await read(file);
    if (!bytes.ok) return bytes;
    if (bytes.value !== undefined) return principalsIn(file, cleanText(bytes.value));
  }
  return ok([]);
}

async function principalsIn(file: string, text: string): Promise<Outcome<string[]>> {
  const unusable = (cause: string) =>
    failure(
      "forge-unreachable",
      `The principals cannot be read from ${file} on the default branch: ${cause}.`,
      `Merge a correction of ${file} into the default branch. Until then nobody is trusted.`,
    );
  const { parse } = await import("yaml");
  let config: unknown;
  try {
    config = parse(text, { logLevel: "error" }) ?? {};
  } catch (error) {
    return unusable((error as Error).message.replace(/:?\n.*/s, ""));
  }
  if (typeof config !== "object" || Array.isArray(config)) return unusable("it is not a map of settings");
  const logins: unknown[] = [(config as { principals?: unknown }).principals ?? []].flat();
  if (!logins.every((login) => typeof login === "string"))
    return unusable("principals is not a list of logins");
  return ok(logins.map((login) => login.toLowerCase()));
}
