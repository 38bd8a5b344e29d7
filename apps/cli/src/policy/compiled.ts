// The last policy that was compiled, kept with everything that it was made from. A hook then needs no YAML
// parser and no schema. Anything wrong with the file is a miss.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "../git/repo.js";
import { writeCacheFile } from "../system/cache-file.js";
import { ownBuild } from "../system/self.js";
import { readTwice, writeTwice } from "../system/twice.js";
import type { Start } from "./gather.js";
import type { PolicyReader } from "./reader.js";
import type { LoadedPolicy } from "./types.js";

type Starts = readonly [shared: Start, own?: Start];

/** One thing that compiling asked of a reader, and the answer. */
type Exchange = [start: number, method: keyof PolicyReader, args: unknown[], answer: string];

interface Stored {
  source: string;
  exchanges: Exchange[];
  loaded: LoadedPolicy;
}

export function compiledPolicyFile({ gitDir }: Repo): string {
  return join(gitDir, "vinaya", "policy");
}

function spell(value: unknown): string {
  return JSON.stringify([value], function (key, shown) {
    const raw: unknown = this[key];
    return raw instanceof Uint8Array ? Buffer.from(raw).toString("base64") : shown;
  });
}

export async function compiledOnce(
  file: string,
  starts: Starts,
  compile: (...starts: Starts) => Promise<LoadedPolicy>,
): Promise<LoadedPolicy> {
  const source = spell([ownBuild(), starts.map((start) => start?.files)]);
  const stored = read(file);
  if (stored?.source === source && (await stillHold(stored.exchanges, starts))) return stored.loaded;

  const exchanges: Exchange[] = [];
  const [shared, own] = starts;
  const loaded = await compile(recording(shared, 0, exchanges), own && recording(own, 1, exchanges));
  if (loaded.ok) write(file, { source, exchanges, loaded });
  return loaded;
}

async function stillHold(exchanges: readonly Exchange[], starts: Starts): Promise<boolean> {
  for (const [at, method, args, answer] of exchanges) {
    const reader = starts[at]?.reader;
    if (reader === undefined || spell(await Reflect.apply(reader[method], reader, args)) !== answer)
      return false;
  }
  return true;
}

function recording({ reader, ...start }: Start, at: number, exchanges: Exchange[]): Start {
  const noted = <T>(method: keyof PolicyReader, args: unknown[], answer: T): T => {
    exchanges.push([at, method, args, spell(answer)]);
    return answer;
  };
  return {
    ...start,
    reader: {
      read: async (...args) => noted("read", args, await reader.read(...args)),
      // JSON has no Infinity, and no tree is this deep.
      folders: async (base, depth) =>
        noted("folders", [base, Math.min(depth, 1e6)], await reader.folders(base, depth)),
      packageFolder: (...args) => noted("packageFolder", args, reader.packageFolder(...args)),
    },
  };
}

function read(file: string): Stored | undefined {
  try {
    return JSON.parse(readTwice(readFileSync(file))?.toString() ?? "");
  } catch {
    return undefined;
  }
}

function write(file: string, stored: Stored): void {
  writeCacheFile(file, writeTwice(Buffer.from(JSON.stringify(stored))));
}
