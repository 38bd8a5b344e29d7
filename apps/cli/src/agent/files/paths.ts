import { homedir } from "node:os";
import { isAbsolute, sep } from "node:path";
import type { Word } from "../shell/types.js";
import type { Scene } from "../types.js";

/**
 * The absolute paths that a word may name, with `..` still in them. Where it starts from somewhere
 * unknown, the root of the repository is the best guess.
 */
export async function pathsOf(
  { text, known }: Word,
  cwd: string | undefined,
  scene: Scene,
): Promise<string[]> {
  const { root } = scene.here.repo;
  const [folder, rest] = startOf({ text, known }, cwd ?? root, scene);
  if (text === "") return [];
  const literal = isAbsolute(rest) ? rest : folder + sep + rest;
  if (known || !/[*?[{]/.test(rest)) return [literal];
  const { default: glob } = await import("fast-glob");
  // Braces multiply, so only a plain list or two is spelled out.
  const braceExpansion = rest.split("{").length <= 3 && !/\w\.\.\w/.test(rest) && rest.length < 500;
  const settings = {
    onlyFiles: false,
    globstar: false,
    extglob: false,
    suppressErrors: true,
    braceExpansion,
  };
  const matches = rest.length > 4096 ? [] : await glob(rest, { cwd: folder, absolute: true, ...settings });
  return [literal, ...matches];
}

function startOf({ text, known }: Word, cwd: string, { env, here }: Scene): [folder: string, rest: string] {
  const [home] = /^(?:~|\$HOME|\$\{HOME\})(?:\/+|$)/.exec(text) ?? [];
  if (home !== undefined) return [env.HOME || homedir(), text.slice(home.length)];
  if (known) return [cwd, text];
  const [start] = /^(?:\$PWD|\$\{PWD\}|\$\(pwd\))\/+/.exec(text) ?? [];
  if (start !== undefined) return [cwd, text.slice(start.length)];
  const [inGitDir] = /^\$\(git rev-parse --[a-z-]*git-(?:common-)?dir\)\/+/.exec(text) ?? [];
  if (inGitDir !== undefined) return [here.repo.commonDir, text.slice(inGitDir.length)];
  // `$dir/*` and `$dir/.` say nothing about where they lead.
  const [, named] = /^(?:\$\w+|\$\{[^}]*\}|\$\([^)]*\))\/(\.?[\w-].*)$/s.exec(text) ?? [];
  return named === undefined ? [cwd, text] : [here.repo.root, named];
}
