import { forbiddenPattern } from "../../../../checks/core/forbid.js";
import { failure, type Outcome, ok, shellWord } from "../../../../checks/kit/index.js";
import { errorText } from "../system/files.js";
import type { CheckFields } from "./schema.js";
import { type Fault, isCommand, type Work } from "./types.js";
import { isPlaceholder, placeholdersOf, splitWords, strayPlaceholder } from "./words.js";

function refuse(message: string, hint: string): Outcome<Work> {
  return failure("config-command", message, hint);
}

/** What a check's `run` or `forbid` has it do. */
export function declaredWork(fields: CheckFields): Outcome<Work> {
  const { forbid, run } = fields;
  if (forbid === undefined) return commandWork(fields);
  if (run !== undefined) return refuse("This check has both run and forbid.", "Make two checks of it.");
  try {
    forbiddenPattern(forbid);
    return ok({ kind: "forbid", pattern: forbid });
  } catch (error) {
    return refuse(`${errorText(error)}.`, "Write a JavaScript regular expression, in single quotes.");
  }
}

/** What an entry without `run` cannot do to the command beneath it. Fault paths start at the check. */
export function adjustmentFaults(work: Work, fields: CheckFields): Fault[] {
  if (!isCommand(work) || (work.kind === "command" && work.words.length === 0)) return [];
  const misfits = [
    ...(["args", "shell"] as const).filter((key) => fields[key] !== undefined),
    ...(fields.perFile && !placeholdersOf(work).includes("{files}") ? ["perFile"] : []),
    ...(fields.validates && fields.validates !== "message" && placeholdersOf(work).includes("{message}")
      ? ["validates"]
      : []),
  ];
  return misfits.map((key) => ({
    code: "config-command",
    message: `This ${key} needs another command than the one that the check inherits.`,
    hint: "Add run, which replaces the whole check, or remove it.",
    path: [key],
  }));
}

function commandWork({ run, args, shell, validates, perFile }: CheckFields): Outcome<Work> {
  if (run === undefined || run.trim() === "") {
    return refuse("This check has no command.", "Give it one, such as run: npm test");
  }
  const extra = [args ?? []].flat().map(String);
  let work: Work;
  if (shell) {
    const words = extra.map((word) => (isPlaceholder(word) ? word : shellWord(word)));
    work = { kind: "shell", script: [run.trimEnd(), ...words].join(" ") };
  } else {
    const words = args === undefined ? splitWords(run) : ok([run, ...extra]);
    if (!words.ok) return words;
    if (!words.value[0] || isPlaceholder(words.value[0])) {
      return refuse("The command does not start with a program.", "Put the program's name first.");
    }
    work = { kind: "command", words: words.value };
  }

  // With `args` the words are passed as they stand, and may be a script that has braces of its own.
  const stray = args === undefined ? strayPlaceholder(work) : undefined;
  if (stray !== undefined) {
    return refuse(`${stray} is only part of a word, so it would not be filled in.`, "Put spaces around it.");
  }
  const foreign = /(?<!\$)\{(staged|push|all)_files\}/.exec([run, ...extra].join(" "))?.[0];
  if (foreign !== undefined)
    return refuse(`${foreign} is another tool's placeholder.`, "Write {files} in its place.");
  if (validates !== "message" && placeholdersOf(work).includes("{message}")) {
    return refuse(
      "{message} is given only to a check that judges messages.",
      "Add validates: message to the check.",
    );
  }
  if (perFile && !placeholdersOf(work).includes("{files}")) {
    return refuse(
      "perFile hands over only some files, and the command takes none.",
      "Add {files} to the command.",
    );
  }
  return ok(work);
}
