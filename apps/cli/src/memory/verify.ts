import { entryKey, hasMemory, isMemoryKey, readEntries } from "../../../../checks/formats/memory/entries.js";
import { lostInMerge } from "../../../../checks/formats/memory/merged.js";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { commitsIn } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { commitNamed } from "./ref.js";

export type Mode = "plain" | "merged" | "strict";

export interface Verification {
  ok: boolean;
  mode: Mode;
  commit: string;
  code: "no-memory" | "body-dropped" | "memory-dropped" | "not-in-footer" | null;
}

export async function verifyCommit(repo: Repo, ref: string, mode: Mode): Promise<Outcome<Verification>> {
  const commit = await commitNamed(repo, ref);
  if (!commit.ok) return commit;
  const [found] = await commitsIn(repo, ["--no-walk", commit.value]);
  const code = await faultOf(repo, found?.message ?? "", mode);
  return ok({ ok: code === null, mode, commit: commit.value, code });
}

async function faultOf(repo: Repo, message: string, mode: Mode): Promise<Verification["code"]> {
  if (mode === "merged") return lostInMerge(message) ?? null;
  if (mode === "plain") return hasMemory(readEntries(message)) ? null : "no-memory";
  // Without --no-divider git takes a line of three dashes for the start of a patch.
  const args = ["interpret-trailers", "--parse", "--unfold", "--no-divider"];
  const trailers = await repo.git.text(args, { input: `${message}\n` });
  const isMemory = (line: string): boolean =>
    isMemoryKey(entryKey(/^([\w-]+)[^\w-]\s*\S/.exec(line)?.[1] ?? ""));
  return trailers.split("\n").some(isMemory) ? null : "not-in-footer";
}
