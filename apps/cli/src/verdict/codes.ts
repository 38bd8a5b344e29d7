import type { CodeHelp } from "../../../../checks/kit/index.js";

/** Why the reports of a run's shards cannot be joined into one verdict. */
export const SHARD_CODES: Readonly<Record<string, CodeHelp>> = {
  "shard-missing": {
    meaning: "A shard left no report, or the reports are not where they were looked for.",
    cure: "See in that job's log why, and run it again.",
  },
  "shard-damaged": {
    meaning: "A file is not a whole report of a shard.",
    cure: "Run that shard again, and keep other files out of the folder.",
  },
  "shard-too-large": {
    meaning: "The reports together are past the limit on their size.",
    cure: "Keep other files out of the folder, and have the checks print fewer findings.",
  },
  "shard-interrupted": {
    meaning: "A shard was stopped before it finished.",
    cure: "Run it again.",
  },
  "shard-mismatch": {
    meaning: "The shards differ in commit, policy, flags or version of Vinaya.",
    cure: "Give all jobs the same ones, and run them all again.",
  },
  "shard-unjudged": {
    meaning: "A shard stopped before it ran any check.",
    cure: "Mend the cause that the message gives, and run it again.",
  },
};
