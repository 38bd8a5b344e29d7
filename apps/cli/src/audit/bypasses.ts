import { counted, shortList } from "../../../../checks/kit/index.js";
import { eventsFolder } from "../events/log.js";
import { type LoggedBypass, loggedBypasses } from "../events/read.js";
import { workingBranch } from "../git/drafts.js";
import { tally, tallyLines } from "./tally.js";
import { type AuditContext, type AuditResult, notRun } from "./types.js";

/** The branch is only a name in the log, so it may be one that is long gone. */
export async function bypasses({ repo, policy, since, ...asked }: AuditContext): Promise<AuditResult> {
  if (policy.logs === false) return notRun("logs is false, so no bypass is recorded");
  const branch = asked.branch?.replace(/^refs\/heads\//, "") ?? workingBranch(repo);
  const recent = loggedBypasses(eventsFolder(repo, policy.logs.folder)).filter(
    ({ time }) => since === undefined || Date.parse(time) >= since * 1000,
  );
  const own = recent.filter((bypass) => branch === undefined || bypass.branch === branch);
  const counts = tally(own.map(({ kind }) => kind));
  const events = Object.keys(counts).flatMap((kind) => own.filter((bypass) => bypass.kind === kind));
  const others = tallyLines(
    tally(
      recent.flatMap((bypass) =>
        branch === undefined || bypass.branch === branch ? [] : (bypass.branch ?? "no branch"),
      ),
    ),
  );
  return {
    data: {
      branch: branch ?? null,
      counts,
      events: events.map(({ fingerprint: _, ...event }) => event),
      elsewhere: recent.length - own.length,
    },
    summary: `${counted(own.length, "bypass event")} on ${branch ?? "any branch"}`,
    findings: events.map(describe),
    notes: [
      ...tallyLines(counts),
      ...(others.length > 0 ? [`On other branches, which --branch shows: ${shortList(others)}`] : []),
    ],
    problems: [],
    exitCode: 0,
  };
}

function describe({ time, kind, mechanism, check, shas = [], head, actor }: LoggedBypass): string {
  const place =
    shas.length > 0 ? shortList(shas.map((id) => id.slice(0, 12))) : head && `at ${head.slice(0, 12)}`;
  const how = [mechanism, check === kind ? undefined : check, actor].filter(Boolean).join(", ");
  return [kind, time, place, how && `(${how})`].filter(Boolean).join(" ");
}
