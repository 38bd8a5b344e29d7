// `git grep` is not used: settings and attributes change its answer, and it reads everything each time.
import { isBinary } from "../../../../checks/formats/binary.js";
import {
  type Candidate,
  type Change,
  globMatcher,
  isRegularFile,
  type TreeEntry,
  touchedPaths,
} from "../../../../checks/kit/index.js";
import { once, onceEach } from "../system/once.js";
import { diffTrees } from "./diff.js";
import type { Repo } from "./repo.js";
import { readObject, type Tree } from "./tree.js";

/** The answer that a query last had, and the tree that it is true of. */
interface Answer {
  tree: string;
  found: TreeEntry[];
}

interface Helps {
  slotFor(query: unknown): { read(): unknown; write(answer: Answer): void };
  note?(text: string): void;
}

/** Searches one tree. A query that was answered before, of any tree, reads only the files that differ. */
export function searcher(repo: Repo, tree: Tree, { slotFor, note }: Helps): Candidate["search"] {
  const changesSince = onceEach((earlier) =>
    diffTrees(repo, [[earlier, tree.id]]).then(
      ([changes]): Change[] | undefined => changes,
      // Git may have pruned that tree since.
      () => undefined,
    ),
  );
  const undownloaded = once(() => undownloadedIn(repo, tree));

  return async (globs, texts) => {
    const slot = slotFor([globs, texts]);
    const last = slot.read() as Answer | undefined;
    if (last?.tree === tree.id) return last.found;
    const changes = last && (await changesSince(last.tree));
    const touched = new Set(touchedPaths(changes ?? []));
    const kept = (changes && last?.found.filter(({ path }) => !touched.has(path))) ?? [];

    const matches = globMatcher(globs);
    const unread = (changes ?? (await tree.entries())).flatMap(({ path, mode, blob }) =>
      blob && isRegularFile({ mode }) && matches(path) ? [{ path, mode, blob }] : [],
    );
    // A partial clone lacks nearly every past version, so a series that left those out would judge nothing.
    const absent = unread.length === 0 || repo.series ? undefined : await undownloaded();
    const atHand = unread.filter(({ blob }) => !absent?.has(blob));
    const found = [...kept, ...(await holding(repo, atHand, texts))].sort((a, b) =>
      a.path < b.path ? -1 : 1,
    );
    if (atHand.length === unread.length) slot.write({ tree: tree.id, found });
    else note?.("This is a partial clone, and the files that it has not downloaded were not searched.");
    return found;
  };
}

async function holding(repo: Repo, files: TreeEntry[], texts: readonly string[]): Promise<TreeEntry[]> {
  // Each is let go as it arrives, so that they are never all in memory.
  const holds = await Promise.all(
    files.map(({ blob }) =>
      readObject(repo, blob).then((bytes) => texts.some((text) => bytes.includes(text)) && !isBinary(bytes)),
    ),
  );
  return files.filter((_, at) => holds[at]);
}

/** Reading these would fetch them from the remote, one request for each. */
async function undownloadedIn(repo: Repo, tree: Tree): Promise<Set<string> | undefined> {
  const settings = [...repo.config.keys()];
  if (!settings.some((name) => /^(remote\..+\.promisor|extensions\.partialclone)$/.test(name)))
    return undefined;
  const listed = await repo.git.text(["rev-list", "--objects", "--quiet", "--missing=print", tree.id, "--"]);
  return new Set(listed.split("\n").map((line) => line.slice(1)));
}
