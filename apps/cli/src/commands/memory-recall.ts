import { realpathSync } from "node:fs";
import { type RecallQuery, recall } from "../memory/recall/index.js";
import { recalledText } from "../memory/recall/text.js";
import { printJson, printProblem, say } from "../output/print.js";
import { plain } from "../output/text.js";
import { inNamedRepo, type MemoryFlags } from "./in-memory-repo.js";

type Flags = MemoryFlags & Omit<RecallQuery, "paths" | "cwd"> & { path?: string[] };

export function recallMemory(flags: Flags): Promise<number> {
  return inNamedRepo(flags, async (repo, forge) => {
    const query = { ...flags, paths: flags.path, cwd: realpathSync(flags.repo ?? ".") };
    const notes: string[] = [];
    const recalled = await recall(repo, forge, query, (note) => notes.push(note));
    if (!recalled.ok) return printProblem(recalled.problem, flags);
    if (flags.json) printJson(recalled.value);
    else say("stdout", recalledText(recalled.value));
    for (const note of notes.sort()) say("stderr", `vinaya: ${plain(note)}`);
    return 0;
  });
}
