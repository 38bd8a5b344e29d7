// Notes on checks whose classes may mislead.
import type { Policy } from "../policy/types.js";
import { type Sides, scriptsMissingFromTarget } from "./sides.js";
import type { ComparedCheck } from "./types.js";

export async function caveats(
  checks: readonly ComparedCheck[],
  policy: Policy,
  sides: Sides,
): Promise<string[]> {
  const notes: string[] = [];
  for (const { name, control, findings } of checks) {
    const isVague = findings.every(
      (one) => one.class === "inherited" && one.code === "check-failed" && !one.file,
    );
    if (findings.length > 0 && isVague) {
      notes.push(
        `${name} fails alike on both sides and names no file. If it stops early or lists nothing, a new fault cannot show.`,
      );
    }
    const check = policy.checks.find((one) => one.name === name);
    if (!check || control?.status !== "fail" || !findings.some((one) => one.class === "introduced")) continue;
    for (const script of await scriptsMissingFromTarget(check, sides)) {
      if (!sides.changes.some(({ path }) => path === script)) continue;
      notes.push(
        `${sides.target.name} lacks ${script}, so ${name} ran there with the one on your disk. If that needs other new files, merge them first.`,
      );
    }
  }
  return notes;
}
