// The operator's switches. Each is a file whose presence is all that counts, so a damaged one still holds.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { cleanText } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { digest } from "../system/digest.js";
import type { Env } from "../system/env.js";
import { readRecord } from "../system/stored.js";

export const SENTINEL_PREFIX = "git-discipline-disabled-";
const LOCK_NAME = "git-discipline-deny";
const LONGEST_REASON = 500;

/** Whether the last part of this path is a switch's name. Some file systems ignore letter case. */
export function isSwitchFile(path: string): boolean {
  const name = path.split(/[/\\]/).findLast(Boolean)?.toLowerCase() ?? "";
  return name === LOCK_NAME || name.startsWith(SENTINEL_PREFIX);
}

export function userStateDir({ XDG_STATE_HOME = "", HOME }: Env): string {
  return join(
    isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : join(HOME || homedir(), ".local/state"),
    "vinaya",
  );
}

/** The sentinel of one session or, without one, of all. An id that is no plain name is stood for by its digest. */
export function sentinelFile(env: Env, sessionId?: string): string {
  const isName = (id: string): boolean => /^\w([\w.-]{0,126}\w)?$/.test(id) && id.toLowerCase() !== "global";
  const suffix = sessionId === undefined ? "global" : isName(sessionId) ? sessionId : digest(sessionId);
  return join(userStateDir(env), SENTINEL_PREFIX + suffix);
}

/** The path of the sentinel that leaves the agent hook only its locks, if one applies. */
export function disabledBy(env: Env, sessionId: string | undefined): string | undefined {
  return [sentinelFile(env), ...(sessionId ? [sentinelFile(env, sessionId)] : [])].find(existsSync);
}

/** The first is the one that Vinaya writes. */
export function lockFiles({ commonDir }: Pick<Repo, "commonDir">): [string, string] {
  return [join(commonDir, "vinaya", LOCK_NAME), join(commonDir, LOCK_NAME)];
}

/** The reason is one line, and never empty. */
export function lockOf(repo: Pick<Repo, "commonDir">): { reason: string } | undefined {
  const file = lockFiles(repo).find(existsSync);
  if (file === undefined) return undefined;
  const reason = reasonIn(file).slice(0, LONGEST_REASON).replace(/\s+/g, " ").trim();
  return { reason: reason || "no reason was given" };
}

function reasonIn(file: string): string {
  const reason = readRecord(file)?.reason;
  if (typeof reason === "string") return reason;
  try {
    // A lock that was made by hand holds its reason as plain text.
    return cleanText(readFileSync(file));
  } catch {
    return "";
  }
}
