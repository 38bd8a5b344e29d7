import type { Ancestry } from "../../../../checks/kit/index.js";
import { onceEach } from "../system/once.js";
import { decodeMessage, parseCommitObject } from "./commit-object.js";
import { MOST_READ_OF_COMMIT } from "./message-limits.js";
import type { Repo } from "./repo.js";

interface Link {
  id: string;
  parents: string[];
  time: number;
  message: string;
}

/** What `git log -<count>` lists for each tip. The walks share the one reader, where git would need a process each. */
export async function ancestry(repo: Repo, tips: readonly string[], count: number): Promise<Ancestry> {
  const read = onceEach((id) => readLink(repo, id));
  const messages: Ancestry["messages"] = {};

  async function walk(tip: string): Promise<string[]> {
    const listed: string[] = [];
    const seen = new Set([tip]);
    const waiting: Link[] = [];
    for (let met = [tip]; listed.length < count; ) {
      // A shallow clone lacks the parents of its oldest commits.
      for (const link of await Promise.all(met.map(read))) if (link) waiting.push(link);
      const next = waiting.sort((a, b) => b.time - a.time).shift();
      if (next === undefined) break;
      listed.push(next.id);
      messages[next.id] = next.message;
      met = next.parents.filter((parent) => !seen.has(parent) && seen.add(parent));
    }
    return listed;
  }

  return { newest: await Promise.all(tips.map(walk)), messages };
}

async function readLink(repo: Repo, name: string): Promise<Link | undefined> {
  const object = await repo.objects.read(name, MOST_READ_OF_COMMIT);
  if (object?.type !== "commit") return undefined;
  const parts = parseCommitObject(object.content);
  return { id: object.id, parents: parts.parents, time: parts.committedAt, message: decodeMessage(parts) };
}
