import { freeze } from "../git/snapshot.js";
import type { ReportFlags } from "../output/destinations.js";
import { joinShards } from "../verdict/join.js";
import { readShards } from "../verdict/read.js";
import { reportOn } from "./reporting.js";

export function verdict(paths: string[], flags: ReportFlags): Promise<number> {
  return reportOn({ ...flags, annotated: true }, async (repo) => {
    const [shards, here] = await Promise.all([
      readShards(paths),
      freeze(repo, { kind: "commit", name: "HEAD" }),
    ]);
    return shards.ok ? joinShards(shards.value, here.ok ? here.value.head : undefined) : shards;
  });
}
