import { rmSync } from "node:fs";
import { counted } from "../../../../checks/kit/index.js";
import { cacheFolder, clearCache, MOST_CACHE_BYTES, measureCache } from "../gate/cache/store.js";
import type { Repo } from "../git/repo.js";
import { removeScratchFolders, scratchFolders } from "../git/scratch/slots.js";
import { printJson, say } from "../output/print.js";
import { compiledPolicyFile } from "../policy/compiled.js";
import { inRepo } from "./in-repo.js";

interface Flags {
  json?: boolean;
}

interface Status {
  results: { folder: string; passes: number; bytes: number; limitBytes: number };
  scratch: string[];
}

export function cacheStatus({ json = false }: Flags): Promise<number> {
  return inRepo(json, async (repo) => {
    const status = statusOf(repo);
    const { folder, passes, bytes, limitBytes } = status.results;
    const lines = [
      `Results: ${passes} remembered, ${Math.ceil(bytes / 1024)} KiB of ${limitBytes / 2 ** 20} MiB, in ${folder}`,
      `Scratch checkouts: ${status.scratch.length}`,
      ...status.scratch.map((path) => `  ${path}`),
    ];
    if (json) printJson(status);
    else say("stdout", lines.join("\n"));
    return 0;
  });
}

export function cacheClear({ json = false }: Flags): Promise<number> {
  return inRepo(json, async (repo) => {
    const before = statusOf(repo);
    clearCache(before.results.folder);
    rmSync(compiledPolicyFile(repo), { force: true });
    removeScratchFolders(repo);
    const inUse = scratchFolders(repo).length;
    const removed = {
      passes: before.results.passes,
      scratch: before.scratch.length - inUse,
      scratchInUse: inUse,
    };
    const kept = inUse > 0 ? ` ${inUse} that a run is using stayed.` : "";
    if (json) printJson(removed);
    else
      say(
        "stdout",
        `Removed ${counted(removed.passes, "result")} and ${counted(removed.scratch, "scratch checkout")}.${kept}`,
      );
    return 0;
  });
}

function statusOf(repo: Repo): Status {
  const folder = cacheFolder(repo, process.env);
  return {
    results: { folder, ...measureCache(folder), limitBytes: MOST_CACHE_BYTES },
    scratch: scratchFolders(repo),
  };
}
