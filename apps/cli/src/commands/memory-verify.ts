import { LOST_IN_MERGE, RESTORE_MEMORY } from "../../../../checks/formats/memory/merged.js";
import { type Verification, verifyCommit } from "../memory/verify.js";
import { printJson, printProblem, say } from "../output/print.js";
import { inNamedRepo, type MemoryFlags } from "./in-memory-repo.js";

const MEMORY_MISSING = 4;

const PASSED = {
  plain: "carries memory.",
  merged: "shows no sign of memory lost in a merge.",
  strict: "carries memory among its trailers.",
};

const FAULTS: Record<NonNullable<Verification["code"]>, [fault: string, cure: string]> = {
  "no-memory": [
    "has no Decision, Learning or Gotcha.",
    "If it has a reason worth keeping, end its message with a line such as: Decision: <why this way>",
  ],
  "body-dropped": [LOST_IN_MERGE["body-dropped"], RESTORE_MEMORY],
  "memory-dropped": [LOST_IN_MERGE["memory-dropped"], RESTORE_MEMORY],
  "not-in-footer": [
    "has no Decision, Learning or Gotcha among the trailers that git finds.",
    "Write them in the last paragraph, with no prose. To find those that a squash has buried, leave out --strict.",
  ],
};

export function verify(
  ref: string,
  flags: MemoryFlags & { merged?: boolean; strict?: boolean },
): Promise<number> {
  return inNamedRepo(flags, async (repo) => {
    const verified = await verifyCommit(
      repo,
      ref,
      flags.merged ? "merged" : flags.strict ? "strict" : "plain",
    );
    if (!verified.ok) return printProblem(verified.problem, flags);
    const { mode, commit, code } = verified.value;
    const short = commit.slice(0, 7);
    if (flags.json) printJson(verified.value);
    else if (code === null) say("stdout", `${short} ${PASSED[mode]}`);
    else say("stdout", `${short} ${FAULTS[code][0]} (${code})\n  ${FAULTS[code][1]}`);
    return code === null ? 0 : MEMORY_MISSING;
  });
}
