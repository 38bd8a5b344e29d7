import { spellingsOf } from "../../../../checks/formats/accents.js";
import { globMatcher } from "../../../../checks/kit/index.js";
import type { PolicyReader } from "./reader.js";

/** Stands for a file directly in a folder, so that a glob takes the folder and not all below it. */
const MARK = ".project";

/** The folders that the globs of `projects` match, in the order of their names. */
export async function projectFolders(globs: readonly string[], reader: PolicyReader): Promise<string[]> {
  const rules = globs.map((glob) => {
    const negated = /^!(?!\()/.test(glob);
    return { negated, path: glob.slice(Number(negated)).replace(/^\.?\/|\/+$/g, "") };
  });
  const matches = globMatcher(
    rules.map(({ negated, path }) => (negated ? `!/${path}/` : `/${path}/${MARK}`)),
  );
  const walks = rules.flatMap(({ negated, path }) => (negated ? [] : [reachOf(path)]));
  const found = new Set<string>();
  for (const [base, depth] of new Map(walks.map((walk) => [walk.join("/"), walk])).values()) {
    // A Mac's disk answers to every spelling, so the first that exists is the only one taken.
    let folders: string[] = [];
    for (const spelled of spellingsOf(base.normalize()))
      if (folders.length === 0) folders = await reader.folders(spelled, depth);
    for (const folder of folders) found.add(folder);
  }
  return [...found]
    .filter((folder) => !/^\.?$|(^|\/)node_modules(\/|$)/.test(folder) && matches(`${folder}/${MARK}`))
    .sort();
}

/** The folder that a glob starts in, and the most levels that it can go down from there. */
function reachOf(glob: string): [base: string, depth: number] {
  const names = glob.split("/");
  const wild = names.findIndex((name) => /[\\*?[{(]/.test(name));
  if (wild === -1) return [glob, 0];
  return [names.slice(0, wild).join("/"), glob.includes("**") ? Infinity : names.length - wild];
}
