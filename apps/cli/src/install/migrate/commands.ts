// Other tools' command lines, as the `run` of a check.

import { posix } from "node:path";
import { fieldsOf } from "../../../../../checks/formats/json.js";
import { shellWord } from "../../../../../checks/kit/index.js";
import type { CheckFields } from "../../policy/schema.js";
import { isCommitlintReplaced } from "./commitlint/calls.js";
import type { Origin, Scene, Translation } from "./source.js";

/** Text that Vinaya would take for one of its own placeholders. */
export const RESERVED: RegExp = /(?<!\$)\{(?:files|tests|message|args)\}/;
/** Git writes the pushed refs to a pre-push hook's standard input. A check gets them as a file. */
export const READ_PUSHED_REFS = `exec <<REFS\n$(cat "\${VINAYA_PUSH_REFS_FILE:-/dev/null}")\nREFS`;
/** Under `git commit -a` the commit is made from another index than the usual one. */
export const OWN_INDEX = { GIT_INDEX_FILE: { optional: true } } as const;

const SHELL_ONLY = /^(?:\S*=|(?:cd|exit|exec|eval|set|unset|export|source|command|type|time|\.|:)(?: |$))/;
const LAUNCHER = /^(?:(?:npx|bunx|pnpm|yarn|npm|bun|exec|run|dlx|uv|uvx|poetry|bundle|-[\w-]*) +)*/;
const COMMITLINT = /^(?:node +)?(?:\S*\/)?(?:commitlint|@commitlint\/cli)(?:@\S+)?( .*|)$/;

/** Whether a shell would do no more with the script than split it at spaces. */
export function isPlainCommand(script: string): boolean {
  return /^[\w@%+=:,./ -]+$/.test(script.replace(/\{(?:files|args)\}/g, "_")) && !SHELL_ONLY.test(script);
}

export function commandOf(words: readonly string[], placeholder?: string): string {
  return [...words.map(shellWord), ...(placeholder ? [placeholder] : [])].join(" ");
}

/** A script that gets `name` as `$0` and the placeholder's values from `$1` on. */
export function scriptWith(script: string, name: string, placeholder: string): CheckFields {
  return { run: "sh", args: ["-ec", script, name, placeholder] };
}

/** The program that a command is about: `eslint` for `npx eslint --fix`. */
export function programOf(command: string): string {
  const [program = ""] = command.trim().replace(LAUNCHER, "").split(/\s/);
  return posix.basename(program);
}

/**
 * The script without its calls of Vinaya's own hooks and of tools whose work has become checks. It is
 * empty when nothing else is left.
 */
export function withoutCarried(script: string, scene: Scene, origin: Origin, into: Translation): string {
  const scripts = fieldsOf(scene.manifest.scripts);
  function isCarried(command: string): boolean {
    if (/^(?:(?:sh|exec) +)?(?:\.\/)?\.vinaya\/hooks\/[\w-]+(?: +"\$@")?$/.test(command)) return true;
    const named = /^(?:npm|pnpm|yarn|bun) /.test(command) ? scripts[programOf(command)] : undefined;
    const call = typeof named === "string" ? named : command;
    const lint = call
      .replace(LAUNCHER, "")
      .replace(/^cat +\S+ *\| */, "")
      .replace(LAUNCHER, "");
    const [, rest] = COMMITLINT.exec(lint) ?? [];
    if (rest !== undefined)
      return isCommitlintReplaced(
        command,
        call === command ? rest : `${rest} ${command}`,
        scene,
        origin,
        into,
      );
    const tool = scene.carried.find((name) => name === programOf(call));
    if (tool === undefined) return false;
    const [, ...flags] = call.replace(LAUNCHER, "").split(/\s+/);
    if (/[;&|`(]/.test(call) || (tool !== "lint-staged" && flags.length > 0 && flags[0] !== "run")) {
      into.differs(
        origin,
        `"${command}" still starts ${tool}, whose commands are now checks too. Take that call out.`,
      );
      return false;
    }
    const lost = flags.length > 0 ? ` Its arguments (${flags.join(" ")}) no longer apply.` : "";
    into.differs(origin, `"${command}" is left out, since the ${tool}/ checks do its work.${lost}`);
    return true;
  }

  const lines = script.split("\n").flatMap((line) => {
    if (/^\s*#/.test(line)) return [line];
    const parts = line.split(/(&&|\|\||;)/);
    const kept = parts.map((part) => (isCarried(part.trim()) ? part.replace(/\S.*\S/, "true") : part));
    // A branch of an `if` may not be empty, so only a call at the margin goes without a trace.
    return kept.join("") === "true" && line !== "true" && !/\b(?:then|do)\b|\{/.test(script)
      ? []
      : [kept.join("")];
  });
  if (lines.join("\n") === script && /^\s*[^#\s]/m.test(script)) return script.trim();
  const isIdle = (part: string): boolean => /^\s*(?:true|cd \S+|)\s*$/.test(part);
  const idle = lines.every((line) => /^\s*#/.test(line) || line.split(/&&|;/).every(isIdle));
  return idle ? "" : lines.join("\n").trim();
}
