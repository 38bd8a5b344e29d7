// Each L4 violation has a file of its own, so that a lock outlasts whatever happens to the session's state.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { newerSchema, readRecord, writeRecord } from "../system/stored.js";
import { reportsFolder, type Worktree } from "./places.js";
import { isViolation, type Violation } from "./state.js";

interface Report {
  sessionId: string;
  violation: Violation;
  command?: string;
  identity: string;
}

export function saveReport(worktree: Worktree, report: Report): void {
  writeRecord(join(reportsFolder(worktree), `${report.violation.id}.json`), { ...report });
}

export function closeReport(worktree: Worktree, violation: Violation): void {
  const file = join(reportsFolder(worktree), `${violation.id}.json`);
  writeRecord(file, { ...readRecord(file), violation });
}

/** What nobody has reviewed. A report that cannot be read may have been one of those, so it counts too. */
export function openReports(worktree: Worktree): Violation[] {
  const folder = reportsFolder(worktree);
  return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((name): Violation[] => {
    const id = /^([0-9a-f]{8})\.json$/.exec(name)?.[1];
    if (id === undefined) return [];
    const violation = readRecord(join(folder, name))?.violation;
    if (isViolation(violation)) return violation.open ? [violation] : [];
    const fault = newerSchema(join(folder, name)) ? "is from a newer Vinaya" : "cannot be read";
    const message = `${join(folder, name)}, the report of a bypass, ${fault}.`;
    const hint = reviewHint(id);
    return [{ id, code: "hook-bypass", level: 4, open: true, message, hint, at: new Date().toISOString() }];
  });
}

export function reviewHint(id: string): string {
  return `A person must look at what happened, and then run: vinaya session review ${id} --reason "<why it can stand>"`;
}
