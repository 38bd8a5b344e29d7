// Times as people type them.
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { Git } from "./run.js";

const DAY = 86_400_000;
/** A bare `m` is left out: a prune must not take six months for six minutes. */
const UNITS: readonly [RegExp, number][] = [
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, DAY],
  [/^(w|weeks?)$/, 7 * DAY],
  [/^(mo|months?)$/, 30 * DAY],
  [/^(y|years?)$/, 365 * DAY],
];
const AGE = /^(\d{1,6}(?:\.\d{1,3})?)[ .]?([a-z]*)(?:[ .]ago)?$/;
const DATE = /^(\d{4})-(\d\d)(?:-(\d\d)([t ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:z|[+-]\d\d:?\d\d)?)?)?$/;

/**
 * An age, a month, a day or a time, in milliseconds. A day or month is local, and `edge` says which end of it
 * is meant. Gives `NaN` for one of these forms that names no time, and `undefined` for any other form.
 */
export function exactMoment(
  typed: string,
  edge: "start" | "end",
  now: number = Date.now(),
): number | undefined {
  const text = typed.trim().toLowerCase();
  const step = edge === "end" ? 1 : 0;
  if (text === "now") return now;
  if (text === "today" || text === "yesterday") {
    const day = new Date(now);
    day.setDate(day.getDate() + step - (text === "today" ? 0 : 1));
    return day.setHours(0, 0, 0, 0);
  }
  const [, amount, unit = ""] = AGE.exec(text) ?? [];
  if (amount !== undefined)
    return now - Number(amount) * (UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN);
  const [, year, month, day, clock] = DATE.exec(text) ?? [];
  if (year === undefined) return undefined;
  const [y, m, d] = [Number(year), Number(month) - 1, Number(day ?? 1)];
  if (new Date(y, m, d).getMonth() !== m) return Number.NaN;
  if (clock !== undefined) return Date.parse(text.toUpperCase().replace(" ", "T"));
  return (day === undefined ? new Date(y, m + step, 1) : new Date(y, m, d + step)).getTime();
}

export const MOMENT_HINT =
  "Give an age such as 30min, 12h, 7d, 2w, 6mo or 1y, or a date such as 2027-03-04 or 2027-03-04T09:30.";

/** Also takes what git does, such as `last friday`. */
export async function momentOf(flag: string, typed: string, edge: "start" | "end"): Promise<Outcome<number>> {
  const time = exactMoment(typed, edge) ?? (await gitMoment(typed));
  if (time !== undefined && !Number.isNaN(time)) return ok(time);
  return failure("bad-date", `${flag} cannot take "${typed}" for a time.`, MOMENT_HINT);
}

async function gitMoment(typed: string): Promise<number | undefined> {
  if (!/^[^\0\n]{1,200}$/.test(typed)) return undefined;
  // `git log --since` takes nonsense for the present moment, where `git config` refuses it.
  const args = ["-c", `vinaya.since=${typed}`, "config", "--type=expiry-date", "vinaya.since"];
  const { exitCode, stdout } = await new Git(process.cwd(), process.env).attempt(args);
  const seconds = Number(stdout);
  // Git reads `never` and `all` as the two ends of time.
  return exitCode === 0 && seconds > 0 && seconds < 2 ** 40 ? seconds * 1000 : undefined;
}
