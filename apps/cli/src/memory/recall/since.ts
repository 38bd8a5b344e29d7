import { failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";

/** A date in git's syntax, in seconds. */
export async function timeOf(repo: Pick<Repo, "git">, date: string): Promise<Outcome<number>> {
  // Git would give a bare day the present time of day, and so lose some of that day's commits.
  const whole = /^\d{4}-\d\d-\d\d$/.test(date.trim()) ? `${date} 00:00:00` : date;
  // `--since` takes nonsense for the present moment, where `git config` refuses it.
  const args = ["-c", `vinaya.since=${whole}`, "config", "--type=expiry-date", "vinaya.since"];
  const read = /^[^\0\n]{1,200}$/.test(date) ? await repo.git.attempt(args) : undefined;
  if (read?.exitCode === 0) return ok(Number(read.stdout));
  return failure(
    "bad-date",
    `Git cannot read "${date}" as a date.`,
    "Give one such as 2027-03-04 or 2.weeks.ago.",
  );
}
