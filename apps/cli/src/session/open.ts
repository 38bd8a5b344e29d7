// Puts a session in the worktree's state file, unless one is open.
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { type Finding, type Outcome, ok } from "../../../../checks/kit/index.js";
import { writeRecord } from "../system/stored.js";
import { sessionsFolder, stateFile, type Worktree } from "./places.js";
import { openReports } from "./reports.js";
import { warning } from "./result.js";
import type { Session } from "./state.js";
import { readLatest, underStateLock } from "./store.js";

interface Opened {
  session: Session;
  resumed: boolean;
  findings: Finding[];
}

export function openSession(worktree: Worktree, fresh: Session): Promise<Outcome<Opened>> {
  return underStateLock<Opened>(worktree, () => {
    const latest = readLatest(worktree);
    if (!latest.ok && latest.problem.code !== "session-damaged") return latest;
    const last = latest.ok ? latest.value : undefined;
    if (last !== undefined && last.phase !== "ended")
      return ok({ session: last, resumed: true, findings: [] });

    if (last !== undefined)
      writeRecord(join(sessionsFolder(worktree), "ended", `${last.id}.json`), { ...last });
    const findings = latest.ok ? [] : [keepAside(worktree, fresh.id)];
    const session = {
      ...fresh,
      afterDamage: latest.ok ? undefined : true,
      violations: openReports(worktree),
      queue: last?.queue ?? [],
      breakers: last?.breakers ?? {},
    };
    writeRecord(stateFile(worktree), session);
    return ok({ session, resumed: false, findings });
  });
}

/** It is copied, since a kill after a move would leave a worktree that seems never to have had a session. */
function keepAside(worktree: Worktree, id: string): Finding {
  const file = stateFile(worktree);
  const aside = `${file}.damaged-${id}`;
  const isThere = existsSync(file);
  if (isThere) copyFileSync(file, aside);
  return warning({
    code: "session-damaged",
    message: `The last session's state ${isThere ? `was damaged, and is kept as ${aside}` : `in ${file} was gone`}.`,
    hint: "This session does not know its Issues, notes, commits or queued comments. Push what is unpushed, and attach an Issue again with: vinaya session start --issue <number>",
  });
}
