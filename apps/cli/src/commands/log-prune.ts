import { join } from "node:path";
import { counted, shellWord } from "../../../../checks/kit/index.js";
import { readUnsent } from "../events/export/sent.js";
import { eventsFolder } from "../events/log.js";
import { type Pruned, pruneFolder } from "../events/prune.js";
import { exactMoment, MOMENT_HINT } from "../git/moment.js";
import { localTime } from "../output/event-line.js";
import { printJson, printProblem } from "../output/print.js";
import { loadPolicy } from "../policy/load.js";
import { firstProblem } from "../policy/problems.js";
import { isFolder } from "../system/files.js";
import { takeLock } from "../system/lock.js";
import { tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";

interface Flags {
  olderThan: string;
  includeUnsent?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const WAIT_MS = 3000;

export async function pruneLog({
  olderThan,
  includeUnsent,
  dryRun = false,
  json = false,
}: Flags): Promise<number> {
  // Git finds a date in nearly any text, which is too loose for deleting by.
  const before = exactMoment(olderThan, "start");
  if (before === undefined || Number.isNaN(new Date(before).getTime())) {
    const message = `--older-than cannot take "${olderThan}" for a time.`;
    return printProblem({ code: "bad-date", message, hint: MOMENT_HINT }, { json });
  }
  if (before > Date.now()) {
    const message = `--older-than ${olderThan} lies in the future, so every event would go.`;
    const hint = "Correct the date. If that is what you want, give: --older-than now";
    return printProblem({ code: "bad-date", message, hint }, { json });
  }
  return inRepo(json, async (repo) => {
    const loaded = await loadPolicy(repo.root);
    if (!loaded.ok) return printProblem(firstProblem(loaded.problems), { json });
    const { logs } = loaded.policy;
    const folder = eventsFolder(repo, logs ? logs.folder : undefined);
    // It lies with the log, which several clones may share.
    const lock = dryRun || !isFolder(folder) ? undefined : await takeLock(join(folder, ".pruning"), WAIT_MS);
    if (lock?.held === false) {
      const message = `Process ${lock.owner.pid} is pruning ${folder}.`;
      return printProblem({ code: "log-busy", message, hint: "Run this again when it has ended." }, { json });
    }
    try {
      const unsent = includeUnsent ? undefined : readUnsent(repo);
      const isUnsent = unsent?.has ?? (() => false);
      const pruned = pruneFolder(folder, { before, isUnsent, dryRun });
      if (json) printJson({ folder, before: new Date(before).toISOString(), dryRun, ...pruned });
      else tell(describe(pruned, unsent?.leftBehind() ?? [], before, dryRun));
      return 0;
    } finally {
      lock?.release();
    }
  });
}

function describe({ removed, kept }: Pruned, behind: string[], before: number, dryRun: boolean): string {
  const [removes, keeps] = dryRun ? ["Would remove", "Would keep"] : ["Removed", "Kept"];
  const torn = removed.unreadable > 0 ? ` and ${counted(removed.unreadable, "unreadable line")}` : "";
  const size = `${Math.ceil(removed.bytes / 1024)} KiB`;
  return [
    `${removes} ${counted(removed.events, "event")}${torn} from before ${localTime(before)} (${size}).`,
    kept.unsent > 0 &&
      `${keeps} ${counted(kept.unsent, "event")} that a collector has not been sent. Add --include-unsent, or first run: vinaya log export --otlp`,
    behind.length > 0 &&
      `One address has them all, and another does not. If you no longer use that one, forget it: rm -r ${behind.map(shellWord).join(" ")}`,
    kept.newer > 0 &&
      `${keeps} ${counted(kept.newer, "event")} of a newer schema, which only a newer Vinaya prunes.`,
  ]
    .filter(Boolean)
    .join("\n");
}
