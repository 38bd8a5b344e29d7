import { disabledBy } from "../discipline/switches.js";
import { logBypass } from "../events/bypass.js";
import { GUARDS } from "./guards/index.js";
import type { GuardRow } from "./guards/rows.js";
import type { Ruling, Scene } from "./types.js";

/** The one check of commit-discipline that no switch silences, beside its locks. */
const ALWAYS = "conflict-markers";

export async function runGuards(scene: Scene): Promise<Ruling[]> {
  const { action, env, here, script, sessionId } = scene;
  const rows = GUARDS.filter((row) => row.actions.includes(action.kind) && row.isOn(here.policy));
  const isDisabled = rows.length > 0 && disabledBy(env, sessionId) !== undefined;
  const silenced = isDisabled ? (await import("./silenced.js")).silencedIn(here.policy) : new Set<string>();
  const isHeard = (row: GuardRow, { check }: Ruling): boolean =>
    row.lock === true || check === ALWAYS || !silenced.has(check);

  const heard: Ruling[] = [];
  const dropped: Ruling[] = [];
  const speakers = rows.filter(({ lock, name }) => lock || !silenced.has(name));
  for (const row of speakers.sort((a, b) => Number(a.lastWord ?? false) - Number(b.lastWord ?? false))) {
    if (row.lastWord && heard.some(({ answer }) => answer === "deny")) break;
    const guard = await row.load();
    for (const ruling of await guard(scene)) (isHeard(row, ruling) ? heard : dropped).push(ruling);
  }

  const commits = silenced.size > 0 && script.gitCalls.some(({ subcommand }) => subcommand === "commit");
  const gotRound = commits || dropped.some(({ answer }) => answer !== "note");
  if (gotRound && !heard.some(({ answer }) => answer === "deny")) {
    const { repo, policy } = here;
    await logBypass(
      { repo, env, stage: "agent", logs: policy.logs },
      { kind: "disabled", mechanism: "sentinel" },
    );
  }
  const distinct = heard.filter(({ check }) => !heard.some(({ replaces }) => replaces === check));
  // Two guards may refuse the same thing in the same words.
  return [
    ...new Map(distinct.map((one) => [[one.code, one.file, one.line, one.message].join("\n"), one])).values(),
  ];
}
