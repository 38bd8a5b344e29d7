import { cleanText, type Facts, type Forge, globMatcher } from "../../../../checks/kit/index.js";
import { addedLines } from "../git/diff.js";
import { readDraft } from "../git/drafts.js";
import { commitsBetween } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { readObject, type Tree } from "../git/tree.js";
import { once } from "../system/once.js";
import type { Ports } from "./context.js";

interface World {
  repo: Repo;
  tree: Tree;
  facts: Facts;
  forge: Forge;
  body: Ports["body"];
}

/** Answers a check's questions from git and the forge. */
export function openPorts({ repo, tree, facts, forge, body }: World): Ports {
  const { base, head, branch, pushed } = facts;
  return {
    body,
    locate: tree.locate,
    blob: (id, limit) => readObject(repo, id, limit),
    list: async (globs) => (await tree.entries()).map(({ path }) => path).filter(globMatcher(globs)),
    addedLines: (changes) => addedLines(repo, changes),
    commits: once(async () => base && (head === undefined ? [] : commitsBetween(repo, base.id, head))),
    async draft() {
      // A branch may be pushed under another name than the one that its draft was written for.
      const local = pushed?.[0]?.localRef.replace(/^refs\/heads\//, "");
      const draft = [local, branch].map((name) => (name ? readDraft(repo, name) : undefined)).find(Boolean);
      return draft && cleanText(draft);
    },
    forge: (question, ...args) => Reflect.apply(forge[question], forge, args),
  };
}
