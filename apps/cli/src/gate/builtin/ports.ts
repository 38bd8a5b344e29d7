import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Facts, type Forge, globMatcher, ok, type Revision } from "../../../../../checks/kit/index.js";
import { ancestry } from "../../git/ancestry.js";
import { withAttribute } from "../../git/attributes.js";

import { addedLines, diffSizes, diffTrees, numstat } from "../../git/diff.js";
import { draftAt, liveDraftPath } from "../../git/drafts.js";
import { commitById, commitsBetween, mergeBase, mergeHeads, treeOfCommit } from "../../git/history.js";
import type { Repo } from "../../git/repo.js";
import { searcher } from "../../git/search.js";
import { openTree, readObject, sizesOf, type Tree } from "../../git/tree.js";
import { versionsIn } from "../../git/versions.js";
import { bodyToJudge } from "../../system/body-text.js";
import { isFile } from "../../system/files.js";
import { once, onceEach } from "../../system/once.js";
import { openSlot } from "../cache/slot.js";
import type { GateRequest } from "../request.js";
import type { Ports } from "./context.js";

interface World {
  repo: Repo;
  tree: Tree;
  facts: Facts;
  forge: Forge;
  body: Ports["body"];
  messages?: Ports["messages"];
  pullRequest: Ports["pullRequest"];
  /** The cache's folder, unless the run does without. */
  cache?: string;
  replay?: GateRequest["replay"];
  /** Told when an answer leaves files out. */
  note?(text: string): void;
}

/** Answers a check's questions from git and the forge. */
export function openPorts({
  repo,
  tree,
  facts,
  forge,
  body,
  pullRequest,
  messages,
  cache,
  replay,
  note,
}: World): Ports {
  const { base, head, branch, pushed } = facts;
  const commits = once(async () =>
    replay ? [replay.commit] : base && (head === undefined ? [] : commitsBetween(repo, base.id, head)),
  );
  const treeOf = onceEach(async (commit) => openTree(repo, await treeOfCommit(repo, commit)));
  const treePairs = (revisions: readonly Revision[]): Promise<[string, string][]> =>
    Promise.all(
      revisions.map(async ({ commit, parent = repo.emptyTree }): Promise<[string, string]> => {
        const [from, to] = await Promise.all([treeOf(parent), commit === undefined ? tree : treeOf(commit)]);
        return [from.id, to.id];
      }),
    );
  const search = searcher(repo, tree, {
    slotFor: replay?.slotFor ?? ((query) => openSlot(cache, query)),
    note,
  });
  return {
    body,
    messages: messages ?? (async () => ok([])),
    pullRequest,
    locate: tree.locate,
    locateInBase: async (path) => (await treeOf(base?.id ?? repo.emptyTree)).locate(path),
    locateIn: async (commit, path) => (await treeOf(commit)).locate(path),
    deltas: async (revisions, touching) => diffTrees(repo, await treePairs(revisions), touching),
    insertions: async (revisions) =>
      (await diffSizes(repo, await treePairs(revisions))).map(({ insertions }) => insertions),
    ancestry: (tips, count) => ancestry(repo, tips, count),
    async testRuns(ignoring) {
      const { runsIgnoring } = await import("../../testing/context-files.js");
      return runsIgnoring(repo, tree.id, (await treeOf(head ?? repo.emptyTree)).id, ignoring);
    },
    async namesRecord(links) {
      const merged = facts.candidate === "commit" ? [] : mergeHeads(repo);
      const asks = links.map(({ parents, link }) => ({ parents: [...parents, ...merged], link }));
      return (await import("../../memory/named-records.js")).namesRecord(repo, asks);
    },
    withAttribute: (name, paths) => withAttribute(repo, tree.id, name, paths),
    isOnDisk: async (path) => isFile(resolve(repo.root, path)),
    entries: async (mode) => (await tree.entries()).filter((entry) => entry.mode === (mode ?? entry.mode)),
    blob: (id, limit) => readObject(repo, id, limit),
    list: async (globs) => (await tree.entries()).map(({ path }) => path).filter(globMatcher(globs)),
    sizes: (ids) => sizesOf(repo, ids),
    search: replay ? (...query) => replay.inOrder(query, () => search(...query)) : search,
    session: async () => ok(undefined),
    scanPrivacy: async () => [
      {
        ...{ code: "scan-failed", rule: "not-built-in" },
        message: "Only a built-in check can ask for the privacy scan.",
        hint: "Pipe the text to: vinaya memory scan",
      },
    ],
    recall: async () => undefined,
    remember: async () => {},
    descendsFrom: async (commit) => {
      const id = await commitById(repo, commit);
      return id !== undefined && head !== undefined && (await mergeBase(repo, id, [head])) === id;
    },
    async numstat(commit) {
      if (base === undefined) return undefined;
      if (commit === undefined) return numstat(repo, base.id, tree.id);
      const id = await commitById(repo, commit);
      const from = id && (base.id === repo.emptyTree ? base.id : await mergeBase(repo, base.id, [id]));
      return id && from ? numstat(repo, from, id) : undefined;
    },
    addedLines: (changes) => addedLines(repo, changes),
    commits,
    versions: once(async () => base && versionsIn(repo, base.id, (await commits()) ?? [])),
    async draft() {
      // A branch may be pushed under another name than the one that its draft was written for.
      const local = pushed?.[0]?.localRef.replace(/^refs\/heads\//, "");
      const paths = await Promise.all([local, branch].map((name) => name && liveDraftPath(repo, name)));
      const path = paths.find((one) => one && existsSync(one));
      const draft = path ? draftAt(path) : ok(undefined);
      return draft.ok && draft.value !== undefined ? bodyToJudge(draft.value) : draft;
    },
    forge: (question, ...args) => Reflect.apply(forge[question], forge, args),
  };
}
