import { runAudits } from "../audit/run.js";
import { AUDITS } from "../audit/table.js";
import { printAudit } from "../audit/text.js";
import { momentOf } from "../git/moment.js";
import { printJson, printProblem, problemJson, say } from "../output/print.js";
import { inRepo } from "./in-repo.js";

interface AuditFlags {
  sha?: string;
  branch?: string;
  since?: string;
  excludeTrivial?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export async function audit(
  names: string[],
  { sha, branch, since, excludeTrivial, dryRun = false, json = false }: AuditFlags,
): Promise<number> {
  const { env } = process;
  const audits = AUDITS.filter(({ name, ofHistory }) =>
    names.length === 0 ? !ofHistory : names.includes(name),
  );
  const misuse = (message: string, hint: string): number =>
    printProblem({ code: "usage", message, hint }, { json });
  if (sha !== undefined && !audits.some(({ takesSha }) => takesSha)) {
    return misuse(`--sha means nothing to ${names.join(" or ")}.`, "Leave it out, or add direct-push.");
  }
  if ((branch ?? since) !== undefined && !audits.some(({ ofHistory }) => ofHistory)) {
    const flag = branch === undefined ? "--since" : "--branch";
    return misuse(`${flag} is only for no-body, commits and bypasses.`, "Leave it out, or name one of them.");
  }
  if (excludeTrivial && !names.includes("no-body"))
    return misuse("--exclude-trivial is only for no-body.", "Leave it out, or add no-body.");
  const pause = env.VINAYA_AUDIT_POLL_MS?.trim() || "20000";
  if (!/^\d{1,7}$/.test(pause)) {
    return misuse(
      `VINAYA_AUDIT_POLL_MS is "${pause}".`,
      "Set it to milliseconds, from 0 to 9999999, or unset it.",
    );
  }

  return inRepo(json, async (repo, forge) => {
    const start = since === undefined ? undefined : await momentOf("--since", since, "start");
    if (start?.ok === false) return printProblem(start.problem, { json });
    const data: Record<string, object | null | undefined> = Object.fromEntries(
      AUDITS.filter((audit) => !audit.ofHistory || audits.includes(audit)).map(({ key }) => [key, null]),
    );
    const ended = await runAudits({
      ...{ repo, forge, env, audits, sha, dryRun, branch, excludeTrivial },
      // Git takes only whole seconds that fit in 32 bits.
      since: start && Math.min(Math.max(Math.floor(start.value / 1000), 0), 2 ** 32 - 1),
      pollMs: Number(pause),
      announce: (text) => say("stderr", text),
      onResult({ name, key }, result) {
        printAudit(name, result, json ? "stderr" : "stdout");
        const problems = result.problems.length > 0 ? result.problems.map(problemJson) : undefined;
        if (result.data !== undefined) data[key] = { ...result.data, problems };
        else data.error ??= problems?.[0];
      },
    });
    if (!ended.ok) return printProblem(ended.problem, { json });
    if (json) printJson(data);
    return ended.value;
  });
}
