// What the git process that started this hook was asked to do.
import { basename } from "node:path";
import { ancestors } from "../system/ancestors.js";
import type { Env } from "../system/env.js";
import { readOptions } from "./options.js";

interface Caller {
  subcommand: string;
  amend: boolean;
  /** The value of `--cleanup`. */
  cleanup?: string;
}

const GLOBAL_WITH_VALUE = /^(-[cC]|--(git-dir|work-tree|namespace|config-env|attr-source))$/;

/** `undefined` outside the hooks of a commit, and where the system does not tell. Git has expanded any alias. */
export function callingGit(env: Env): Caller | undefined {
  if (env.GIT_INDEX_FILE === undefined) return undefined;
  for (const [program = "", ...args] of ancestors()) {
    const name = basename(program);
    if (name === "git") return readCall(args);
    if (name === "git-commit") return readCall(["commit", ...args]);
  }
  return undefined;
}

function readCall(words: readonly string[]): Caller {
  let at = 0;
  while (words[at]?.startsWith("-")) at += GLOBAL_WITH_VALUE.test(words[at] ?? "") ? 2 : 1;
  const [subcommand = "", ...rest] = words.slice(at);
  const options = readOptions({ subcommand, args: rest.map((text) => ({ text, known: true })) });
  return { subcommand, amend: options.has("amend"), cleanup: options.values("cleanup").at(-1)?.text };
}
