import { posix } from "node:path";
import { globMatcher, type Matcher, type TreeEntry } from "../../../../../checks/kit/index.js";
import type { CommandWork, ResolvedCheck } from "../../policy/types.js";
import { isPlaceholder } from "../../policy/words.js";
import { statIfExists } from "../../system/files.js";
import type { PlannedCheck } from "../plan/check.js";
import { selector } from "../plan/files.js";
import type { Prepared } from "../plan/prepare.js";

/** The part of the tree that a command's verdict can depend on. */
export interface Reach {
  /** Files that it is given, or that its command names. */
  files: TreeEntry[];
  /** Paths that it names and that lead through a symlink, each with the file that it must lead to. */
  links: NamedFiles["links"];
  /** Everything else that it may read or write. */
  matches?: Matcher;
  /** Whether the candidate has a symlink at a path. Whatever its name, one may lead to such files. */
  isLink(path: string): Promise<boolean>;
}

export async function reachOf(planned: PlannedCheck, work: CommandWork, run: Prepared): Promise<Reach> {
  const { check, files = [], tests = [] } = planned;
  const isLink = async (path: string): Promise<boolean> => (await run.tree.modeOf(path)) === "120000";
  const { tracked, links } = await namedFiles(check, work, run);
  return { files: [...files, ...tests, ...tracked], links, matches: furtherReach(planned), isLink };
}

function furtherReach({ check, files, tests }: PlannedCheck): Matcher | undefined {
  const { inputs, include, outputs, fix } = check;
  // Tests import what they like, and a fixer that is given no files may write where it likes.
  const bounded = files !== undefined || inputs !== undefined || (include.length > 0 && !tests && !fix);
  if (!bounded) return () => true;
  const parts = [inputs ?? [], outputs].filter((globs) => globs.length > 0).map(globMatcher);
  if (files === undefined && include.length > 0) parts.push(selector(check));
  return parts.length === 0 ? undefined : (path) => parts.some((matches) => matches(path));
}

/** Every word of a command that could be a program or a file, those of a script in an argument included. */
export function wordsOf(work: CommandWork): string[] {
  const whole = work.kind === "command" ? work.words : [work.script];
  const words = whole.flatMap((text) => {
    // What a command writes to is no input of it.
    const read = text.replace(/>[>|]?\s*("[^"]*"|'[^']*'|[^\s;&|)]+)/g, " ");
    const quoted = [...read.matchAll(/"([^"]+)"|'([^']+)'/g)].map(
      ([, double, single]) => double ?? single ?? "",
    );
    return [text.slice(text.indexOf("=") + 1), text, ...quoted, ...read.split(/[\s;&|()<>`"'=,]+/)];
  });
  return [...new Set(words)].filter((word) => word !== "" && word.length < 1024 && !/[\0\n]/.test(word));
}

export interface NamedFiles {
  tracked: TreeEntry[];
  links: [path: string, target: string][];
  /** Files in the work tree that the candidate does not have. */
  loose: string[];
}

/** The repository's files among these words, which by default are all of the command's. */
export async function namedFiles(
  check: ResolvedCheck,
  work: CommandWork,
  run: Prepared,
  words = wordsOf(work),
): Promise<NamedFiles> {
  const { root } = run.request.repo;
  const named: NamedFiles = { tracked: [], links: [], loose: [] };
  const inRoot = (word: string): string =>
    word.startsWith("/") || word.includes("..")
      ? posix.relative(root, posix.resolve(root, check.cwd, word))
      : posix.join(check.cwd, word);
  const paths = words.filter((word) => !isPlaceholder(word)).map(inRoot);
  for (const path of new Set(paths.filter((inside) => !/^(\.\.|\.git)(\/|$)/.test(inside)))) {
    const location = await run.tree.locate(path);
    if (location.kind === "file") {
      named.tracked.push(location.entry);
      if (location.entry.path !== path) named.links.push([path, location.entry.path]);
    } else if (statIfExists(posix.join(root, path))?.isDirectory() === false) named.loose.push(path);
  }
  return named;
}
