// What a shell command must hold for any guard to have something to say about it.
import { posix } from "node:path";
import type { Policy } from "../../policy/types.js";
import { splitWords } from "../../policy/words.js";

/** The programs whose arguments tell which files they change. */
export const FILE_PROGRAMS = [
  ...["tee", "sed", "gsed", "perl", "rm", "rmdir", "unlink", "shred", "mv", "cp", "ln", "install"],
  ...["touch", "mkdir", "truncate", "dd", "chmod", "chown"],
] as const;

/** `vinaya` may also be an argument, as of `npx`. `deniedCommandsOf` gives those that depend on the config. */
export const TRIGGER_PROGRAMS: readonly string[] = [
  "git",
  "git-filter-repo",
  "gh",
  "vinaya",
  ...FILE_PROGRAMS,
];

/** These matter whatever the program: a redirection that writes, two variables, and the switches' files. */
export const TRIGGER_TEXTS: readonly string[] = [
  ">",
  "VINAYA_CHECK_EXCLUDE",
  "GIT_CONFIG_",
  "git-discipline-",
];

export interface DeniedCommand {
  entry: string;
  program: string;
  words: string[];
  reason: string;
}

export function deniedCommandsOf({ packOptions }: Policy): DeniedCommand[] {
  const deny = (packOptions["agent-guard"]?.deny ?? {}) as Record<string, string[]>;
  return Object.entries(deny).flatMap(([entry, reasons]) => {
    const split = splitWords(entry);
    const all = split.ok ? split.value : entry.trim().split(/\s+/);
    const [program, ...words] = all[0] === "sudo" && all.length > 1 ? all.slice(1) : all;
    return program ? [{ entry, program: posix.basename(program), words, reason: reasons.join(" ") }] : [];
  });
}
