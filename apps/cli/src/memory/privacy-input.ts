// What the privacy scan reads. Text that it cannot be sure to have read rightly is refused.
import { readFileSync, statSync } from "node:fs";
import { devNull, homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseDenylist, type Term } from "../../../../checks/formats/memory/private-terms.js";
import { cleanText, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";
import { errorCode } from "../system/files.js";

export interface PrivacyPlace {
  /** Where a relative path from the variable or the config starts. */
  root: string;
  env: Env;
  policy?: Pick<Policy, "packOptions"> | undefined;
  /** The flag `--denylist`. Resolve it against the current folder first. */
  denylist?: string | undefined;
}

/** For each text, and for the denylist. */
export const MOST_SCANNED_BYTES: number = 1024 * 1024;

const VARIABLE = "VINAYA_MEMORY_DENYLIST";

/** A failure's code is the `rule` of a `scan-failed` finding. */
export function readDenylist(
  { root, env, policy, denylist }: PrivacyPlace,
  mayLack: boolean,
): Outcome<Term[]> {
  const sources = {
    "--denylist": denylist,
    [VARIABLE]: env[VARIABLE] || undefined,
    "packs.memory.denylist": policy?.packOptions.memory?.denylist,
  };
  const [source, named] = Object.entries(sources).find(([, value]) => value !== undefined) ?? [];
  if (typeof named !== "string" || named === devNull) return ok([]);
  // A CI secret that holds the terms is easily put where their file's path belongs, so that is never printed.
  const label = `The denylist that ${source} names${source === VARIABLE ? "" : `, ${named},`}`;
  const hint = `Create that file, with one private term on each line, or give ${source} the path of yours. It may be empty.`;
  const path = /^~[/\\]/.test(named) ? join(env.HOME ?? homedir(), named.slice(2)) : resolve(root, named);
  try {
    const stats = statSync(path);
    // Nothing could stop the wait for a pipe that nobody writes to.
    if (!stats.isFile()) return failure("denylist-unreadable", `${label} is no regular file.`, hint);
    const text = stats.size > MOST_SCANNED_BYTES ? tooLarge(label) : scannable(label, readFileSync(path));
    return text.ok ? ok(parseDenylist(text.value)) : text;
  } catch (error) {
    const cause = errorCode(error);
    const isExcused = mayLack && cause === "ENOENT" && source === "packs.memory.denylist";
    const rule = isExcused ? "denylist-absent" : "denylist-unreadable";
    return failure(rule, `${label} cannot be read (${cause}).`, hint);
  }
}

/** Bytes are UTF-8, or the UTF-16 with a BOM that Notepad and Windows PowerShell write. */
export function scannable(label: string, input: string | Uint8Array): Outcome<string> {
  if (Buffer.byteLength(input) > MOST_SCANNED_BYTES) return tooLarge(label);
  const text = typeof input === "string" ? input : decoded(input);
  // Without a BOM, UTF-16 passes for UTF-8 with a NUL beside each letter, and would match nothing.
  if (text !== undefined && !text.includes("\0")) return ok(cleanText(text));
  return failure("encoding", `${label} is not UTF-8 text.`, "Save it as UTF-8.");
}

function decoded(bytes: Uint8Array): string | undefined {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[Buffer.from(bytes.subarray(0, 2)).toString("hex")];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function tooLarge(label: string): Outcome<never> {
  return failure("too-large", `${label} is over 1 MiB, the most that the scan reads.`, "Shorten it.");
}
