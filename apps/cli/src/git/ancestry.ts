import type { Ancestry } from "../../../../checks/kit/index.js";
import { onceEach } from "../system/once.js";
import type { Repo } from "./repo.js";

interface Link {
  id: string;
  parents: string[];
  time: number;
  message: string;
}

/** Twice the size of the largest message that is judged. */
const MOST_BYTES = 2 * 1024 * 1024;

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
  const object = await repo.objects.read(name, MOST_BYTES);
  if (object?.type !== "commit") return undefined;
  const { id, content } = object;
  const gap = content.indexOf("\n\n");
  const end = gap === -1 ? content.length : gap;
  const header = content.toString("latin1", 0, end).split("\n");
  const values = (key: string): string[] =>
    header.filter((line) => line.startsWith(`${key} `)).map((line) => line.slice(key.length + 1));
  const time = Number(values("committer")[0]?.split(" ").at(-2)) || 0;
  return {
    id,
    parents: values("parent"),
    time,
    message: decode(content.subarray(end + 2), values("encoding")[0]),
  };
}

function decode(bytes: Buffer, encoding?: string): string {
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    return bytes.toString();
  }
}
