import { openClone } from "../write/clone.js";
import { type EditFlags, editPullRequest } from "../write/edit.js";
import { printResult } from "../write/result.js";
import { inRepo } from "./in-repo.js";

export function prEdit(number: number | undefined, flags: EditFlags): Promise<number> {
  return inRepo(flags.json === true, async (repo, forge) =>
    printResult(await editPullRequest(await openClone(repo, forge), number, flags), flags.json),
  );
}
