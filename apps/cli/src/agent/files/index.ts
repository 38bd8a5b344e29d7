import type { Call } from "../shell/types.js";
import type { Scene } from "../types.js";
import { type FileChange, written } from "./changes.js";
import { changesByGit } from "./git.js";
import { pathsOf } from "./paths.js";
import { changesByProgram, type Locate } from "./programs.js";

/** The files that the agent's edit or command would change. */
export async function fileChanges(scene: Scene): Promise<FileChange[]> {
  if (scene.action.kind === "edit") return scene.action.paths.flatMap(written);
  const found: FileChange[][] = [];
  for (const call of scene.script.calls) found.push(await changesByCall(call, scene));
  for (const git of scene.script.gitCalls)
    found.push(await changesByGit(git, locator(git.cwd, scene), scene));
  return found.flat();
}

export async function changesByCall(
  { program, args, writes, cwd }: Call,
  scene: Scene,
): Promise<FileChange[]> {
  const locate = locator(cwd, scene);
  return [...(await locate(writes)).flatMap(written), ...(await changesByProgram(program, args, locate))];
}

function locator(cwd: string | undefined, scene: Scene): Locate {
  return async (words) => (await Promise.all(words.map((word) => pathsOf(word, cwd, scene)))).flat();
}
