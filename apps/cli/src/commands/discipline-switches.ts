import { existsSync, rmSync } from "node:fs";
import { disabledBy, lockFiles, lockOf, sentinelFile } from "../discipline/switches.js";
import { logAction } from "../events/action.js";
import { openRepo } from "../git/repo.js";
import { printJson, printProblem, say } from "../output/print.js";
import { asTyped, plain } from "../output/text.js";
import { writeRecord } from "../system/stored.js";
import { inRepo } from "./in-repo.js";

interface Flags {
  session?: string;
  global?: boolean;
  json?: boolean;
}

export function printAnswer(json: boolean, data: object, lines: readonly string[], warning?: string): number {
  if (json) printJson(data);
  else say("stdout", plain(lines.join("\n")));
  if (warning !== undefined) say("stderr", `vinaya: ${warning}`);
  return 0;
}

/** A sentinel is the user's and not a repository's, so this works anywhere. */
export async function toggle(
  verb: "disable" | "enable",
  { session, global, json = false }: Flags,
): Promise<number> {
  const { env } = process;
  if (session === undefined && !global) {
    const hint = `Add --session <id>, or run: vinaya discipline ${verb} --global`;
    return printProblem(
      { code: "usage", message: "Neither --session nor --global was given.", hint },
      { json },
    );
  }
  const file = sentinelFile(env, session);
  const changed = existsSync(file) !== (verb === "disable");
  if (verb === "enable") rmSync(file, { force: true, recursive: true });
  else if (changed) writeRecord(file, { session, since: new Date().toISOString() });

  const scope = session === undefined ? "global" : "session";
  const opened = changed ? await openRepo(process.cwd(), env) : undefined;
  const repo = opened?.ok ? opened.value : undefined;
  const warning = repo && (await logAction(repo, env, "discipline", `${verb}d`, { scope, session }));
  repo?.objects.close();

  const disabled = disabledBy(env, session) !== undefined;
  const whose = session === undefined ? "all sessions" : `the session ${session}`;
  const line =
    verb === "disable"
      ? `The agent hook runs only its locks for ${whose}. Git hooks and CI are as before.`
      : `The switch for ${whose} ${changed ? "is removed" : "was not set"}.`;
  const rest =
    verb === "enable" && disabled
      ? [asTyped("The global one still holds. Run: vinaya discipline enable --global")]
      : [];
  return printAnswer(json, { scope, session, file, disabled, changed }, [line, ...rest], warning);
}

export function lock(reason: string, { json = false }: Flags): Promise<number> {
  return inRepo(json, async (repo) => {
    const before = lockOf(repo);
    // Locking again with no reason keeps the one that was given.
    if (before === undefined || reason.trim() !== "")
      writeRecord(lockFiles(repo)[0], { reason, since: new Date().toISOString() });
    const held = lockOf(repo)?.reason;
    const changed = held !== before?.reason;
    const warning = changed ? await logAction(repo, process.env, "discipline", "locked") : undefined;
    const lines = [`Commits and pushes are locked: ${held}`, asTyped("To lift it: vinaya discipline unlock")];
    return printAnswer(json, { locked: true, reason: held, changed }, lines, warning);
  });
}

export function unlock({ json = false }: Flags): Promise<number> {
  return inRepo(json, async (repo) => {
    const changed = lockOf(repo) !== undefined;
    for (const file of lockFiles(repo)) rmSync(file, { force: true, recursive: true });
    const warning = changed ? await logAction(repo, process.env, "discipline", "unlocked") : undefined;
    return printAnswer(
      json,
      { locked: false, changed },
      [changed ? "The lock is lifted." : "There was no lock."],
      warning,
    );
  });
}
