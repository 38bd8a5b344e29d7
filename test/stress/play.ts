// Plays the cases of a group, and counts what they found.
import { Dice } from "./dice.js";

export const KINDS = [
  "lost byte",
  "wrong pass",
  "torn event",
  "stray",
  "made twice",
  "bad next run",
] as const;

export interface Breach {
  kind: (typeof KINDS)[number];
  detail: string;
}

export interface Played {
  /** What was done, for the report of a breach. */
  what: string;
  breaches: Breach[];
  /** Things to count, which show that the fault really struck. */
  seen: (string | false)[];
}

export interface Group {
  name: string;
  /** Cases in a full run. */
  count: number;
  /** Cases at a time. */
  lanes: number;
  /** Why this machine cannot play it. */
  obstacle?(): Promise<string | undefined>;
  /** Sets up a lane, and gives the function that plays one case in it. */
  open(): Promise<(dice: Dice, number: number) => Promise<Played>>;
}

export interface Tally {
  group: string;
  notRun?: string;
  cases: number;
  seen: Record<string, number>;
  failures: (Omit<Played, "seen"> & { number: number })[];
}

export const breach = (kind: Breach["kind"], detail: string): Breach[] => [{ kind, detail }];

function unfinished({ stack }: Error): Played {
  return { what: "could not be played to its end", breaches: breach("bad next run", stack), seen: [] };
}

export async function playGroup(group: Group, seed: number, numbers: number[]): Promise<Tally> {
  const notRun = process.platform === "linux" ? await group.obstacle?.() : "it needs Linux's /proc";
  const tally: Tally = { group: group.name, notRun, cases: 0, seen: {}, failures: [] };
  const waiting = notRun === undefined ? [...numbers] : [];
  async function lane() {
    let play: Awaited<ReturnType<Group["open"]>> | undefined;
    for (let number = waiting.shift(); number !== undefined; number = waiting.shift()) {
      play ??= await group.open();
      const dice = new Dice(`${seed} ${group.name} ${number}`);
      const { what, breaches, seen } = await play(dice, number).catch(unfinished);
      tally.cases += 1;
      for (const name of seen) if (name) tally.seen[name] = (tally.seen[name] ?? 0) + 1;
      if (breaches.length === 0) continue;
      tally.failures.push({ number, what, breaches });
      // What a breach left behind must not be blamed on the next case.
      play = undefined;
    }
  }
  await Promise.all(Array.from({ length: group.lanes }, lane));
  return tally;
}

/** 1 for a breach. Otherwise 2 if a group did not run, since that is no pass. */
export function exitCodeOf(tallies: Tally[]): number {
  if (tallies.some(({ failures }) => failures.length > 0)) return 1;
  return tallies.some(({ notRun }) => notRun !== undefined) ? 2 : 0;
}

export function summary(tallies: Tally[], seed: number): string {
  const failed = tallies.flatMap(({ group, failures }) => failures.map((one) => ({ group, ...one })));
  const details = failed.map(({ group, number, what, breaches }) =>
    [
      `${group} ${number}: ${what}`,
      ...breaches.map(({ kind, detail }) => `  ${kind}: ${detail.trim().replaceAll("\n", "\n    ")}`),
    ].join("\n"),
  );
  const seen = tallies.map(({ group, notRun, seen }) => {
    const counts = Object.keys(seen)
      .sort()
      .map((name) => `${name}: ${seen[name]}`);
    return `- ${group}: ${notRun === undefined ? counts.join("; ") : `DID NOT RUN, because ${notRun}`}`;
  });
  const head = ["group", "cases", ...KINDS];
  const rows = tallies.map(({ group, notRun, cases, failures }) => [
    group,
    cases,
    ...KINDS.map((kind) =>
      notRun === undefined ? failures.filter((one) => one.breaches.some((b) => b.kind === kind)).length : "-",
    ),
  ]);
  const table = [head, head.map(() => "---"), ...rows].map(
    (row) => `| ${row.map((cell, at) => String(cell).padEnd(at === 0 ? 9 : head[at].length)).join(" | ")} |`,
  );
  const replays = failed.map(
    ({ group, number }) => `Replay: npm run stress -- ${group} --seed ${seed} --case ${number}`,
  );
  return [...details, seen.join("\n"), table.join("\n"), [`Seed: ${seed}`, ...replays].join("\n")].join(
    "\n\n",
  );
}
