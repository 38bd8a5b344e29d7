// Gives commits new messages by writing their objects anew. It moves no ref and touches no file.

import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { tempFile } from "../system/temp.js";
import { parseCommitObject } from "./commit-object.js";
import type { Repo } from "./repo.js";
import { gitFailed } from "./run.js";
import { objectId } from "./work-tree.js";

interface Reworded {
  /** Old id to new id, for the reworded commits and all that follow from them. */
  ids: Map<string, string>;
  /** The old commits whose signature could not be carried over. */
  unsigned: string[];
}

const SIGNATURE = /^gpgsig(-sha256)? /;

/**
 * `commits` come parents first. Each keeps its tree, author, committer, dates and other headers. `reword` gets
 * a message with one character for each byte, so that any encoding survives.
 */
export async function rewordCommits(
  repo: Repo,
  commits: readonly string[],
  reword: (id: string, message: string) => string,
): Promise<Outcome<Reworded>> {
  const objects = await Promise.all(commits.map((id) => repo.objects.read(id)));
  const done: Reworded = { ids: new Map(), unsigned: [] };
  const [files, keptParents] = [[] as string[], new Set<string>()];
  for (const object of objects) {
    if (object === undefined) throw gitFailed(["cat-file"], "a commit of this branch is missing");
    const { headers, parents, message: stored } = parseCommitObject(object.content);
    const before = stored.toString("latin1");
    const message = reword(object.id, before);
    if (message === before && !parents.some((id) => done.ids.has(id))) continue;

    const isVoid = (header: string): boolean =>
      SIGNATURE.test(header) || done.ids.has(/^mergetag object (\w+)/.exec(header)?.[1] ?? "");
    if (headers.some(isVoid)) done.unsigned.push(object.id);
    const kept = headers
      .filter((header) => !isVoid(header))
      .map((header) => header.replace(/^parent (\w+)$/, (_, id) => `parent ${done.ids.get(id) ?? id}`));
    const bytes = Buffer.from(`${kept.join("\n")}\n\n${message}`, "latin1");
    done.ids.set(object.id, objectId(repo, "commit", bytes));
    files.push(tempFile("commit", bytes));
    for (const id of parents) if (!done.ids.has(id)) keptParents.add(id);
  }

  const found = await Promise.all([...keptParents].map((id) => repo.objects.commitId(id)));
  if (found.includes(undefined)) {
    return failure(
      "history-missing",
      "A commit to be rewritten lies at the edge of this shallow clone.",
      "Fetch the rest first: git fetch --unshallow",
    );
  }
  const write = ["hash-object", "-w", "-t", "commit", "--no-filters", "--stdin-paths"];
  const written = await repo.git.text(write, { input: files.map((file) => `${file}\n`).join("") });
  if (written !== [...done.ids.values()].join("\n")) throw gitFailed(write, "it gave the commits other ids");
  return ok(done);
}

/** Notes hang on a commit's id. The old commits keep theirs. */
export async function copyNotes(repo: Repo, ids: Reworded["ids"]): Promise<void> {
  const refs = await repo.git.text(["for-each-ref", "--format=%(refname)", "refs/notes"]);
  const input = [...ids].map((pair) => `${pair.join(" ")}\n`).join("");
  for (const ref of refs.split("\n").filter(Boolean)) {
    await repo.git.bytes(["notes", `--ref=${ref}`, "copy", "--force", "--stdin"], { input });
  }
}
