// What a call of gh or glab would send.
import { isAbsolute, sep } from "node:path";
import { commaList, type Failure, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { BYTES_TO_READ, exactText } from "../../system/body-text.js";
import { readNamedFile, statIfExists } from "../../system/files.js";
import { changesByCall } from "../files/index.js";
import { physical } from "../files/physical.js";
import type { Call, Word } from "../shell/types.js";
import type { Scene } from "../types.js";
import { type GhCall, isGlab } from "./calls.js";

/** An absent field is one that the command does not give. */
export interface Given {
  title?: string;
  body?: string;
  base?: string;
  head?: string;
  selector?: string;
  labels: string[];
  droppedLabels: string[];
}

const AS_A_FILE =
  'Write the body to a file in one command. In the next, run gh with --body-file and that file\'s path, or glab with "$(cat <path>)", and spell out the other values.';
const PRINTED_FILE = /^\$\((?:cat +|< *)([\w.][\w./-]*|\/[\w./-]+)\)$/;

export function unreadable(cause: string, hint = AS_A_FILE): Failure {
  return failure("pr-text-unreadable", `The pull request cannot be checked, since ${cause}.`, hint);
}

export async function readGiven(gh: GhCall, scene: Scene): Promise<Outcome<Given>> {
  const judged = ["title", "base", "head", "label", "add-label", "remove-label"];
  const vague = judged.find((name) => gh.values(name).some(({ known }) => !known));
  if (vague !== undefined) return unreadable(`its ${vague} depends on a variable or a substitution`);
  const last = (name: string): string | undefined => gh.values(name).at(-1)?.text;
  const all = (...names: string[]): string[] =>
    names.flatMap(gh.values).flatMap(({ text }) => commaList(text));
  const asksEditor = isGlab(gh) && last("body") === "-";
  const body = asksEditor ? unreadable("an editor would give its body") : await textOf(gh, "body", scene);
  if (!body.ok) return body;
  return ok({
    ...{ title: last("title"), body: body.value, base: last("base"), head: last("head") },
    selector: gh.operands[2]?.text,
    labels: all("label", "add-label"),
    droppedLabels: all("remove-label"),
  });
}

/** The text of an option such as `--body`, or of its twin `--body-file`. */
export async function textOf(gh: GhCall, option: string, scene: Scene): Promise<Outcome<string | undefined>> {
  const file = gh.values(`${option}-file`).at(-1);
  const word = file ?? gh.values(option).at(-1);
  if (word === undefined) return ok(undefined);
  if (word.known) return file ? bodyIn(word.text, gh.call, scene) : ok(word.text);
  const printed = file ? undefined : PRINTED_FILE.exec(word.text)?.[1];
  if (printed !== undefined) return textOfFile(printed, gh.call, scene);
  return unreadable(`its ${option} depends on a variable or a substitution`);
}

async function bodyIn(file: string, call: Call, scene: Scene): Promise<Outcome<string>> {
  if (file !== "-" && file !== "/dev/stdin") return textOfFile(file, call, scene);
  if (call.inputFile?.known) return textOfFile(call.inputFile.text, call, scene);
  return call.input?.known
    ? ok(call.input.text)
    : unreadable("only running the command would give its standard input");
}

async function textOfFile(file: string, call: Call, scene: Scene): Promise<Outcome<string>> {
  if (call.cwd === undefined && !isAbsolute(file)) return unreadable(`the folder of ${file} is not known`);
  const path = physical(isAbsolute(file) ? file : call.cwd + sep + file);
  const stats = statIfExists(path);
  const writers: Call[] = [];
  for (const earlier of scene.script.calls.slice(0, scene.script.calls.indexOf(call))) {
    if ((await changesByCall(earlier, scene)).some((change) => change.path === path)) writers.push(earlier);
  }
  if (writers.length > 0) {
    const mayAppend =
      stats !== undefined && scene.action.kind === "shell" && scene.action.command.includes(">>");
    const text = writers.length === 1 && !mayAppend ? heredocOf(writers[0]) : undefined;
    return text?.known ? ok(text.text) : unreadable(`this command also writes ${file}`);
  }
  if (!stats?.isFile()) return unreadable(`there is no file ${file}`);
  const bytes = readNamedFile(path, "--body-file", BYTES_TO_READ);
  return bytes.ok ? exactText(bytes.value, file) : bytes;
}

function heredocOf(writer: Call | undefined): Word | undefined {
  return writer?.program === "cat" && writer.args.length === 0 ? writer.input : undefined;
}
