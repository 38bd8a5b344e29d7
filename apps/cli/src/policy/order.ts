import { nearest } from "../system/nearest.js";
import { MOST_PROBLEMS } from "./limits.js";
import type { Fault, Policy, ResolvedCheck } from "./types.js";

/** The checks in their own order, except that each comes behind those that it is `after`. */
export function inRunningOrder(
  checks: readonly ResolvedCheck[],
  onCycle?: (spell: () => string[]) => void,
): ResolvedCheck[] {
  const byName = new Map(checks.map((check) => [check.name, check]));
  const ordered = new Set<ResolvedCheck>();
  // A chain may be longer than the call stack is deep.
  const trail: { check: ResolvedCheck; next: number }[] = [];
  const entered = new Set<ResolvedCheck>();
  const enter = (check: ResolvedCheck | undefined): void => {
    if (check === undefined || ordered.has(check)) return;
    if (entered.has(check)) {
      onCycle?.(() => {
        const names = trail.map((step) => step.check.name);
        return [...names.slice(names.indexOf(check.name)), check.name];
      });
      return;
    }
    entered.add(check);
    trail.push({ check, next: 0 });
  };
  for (const first of checks) {
    enter(first);
    for (let step = trail.at(-1); step !== undefined; step = trail.at(-1)) {
      const earlier = step.check.after[step.next++];
      if (earlier !== undefined) enter(byName.get(earlier));
      else {
        ordered.add(step.check);
        trail.pop();
      }
    }
  }
  return [...ordered];
}

/** A check that is switched off may be named: it counts as skipped. Fault paths start at the check. */
export function orderFaults({ checks, off }: Policy): [name: string, fault: Fault][] {
  const known = new Set([...checks, ...off].map(({ name }) => name));
  const faults: [string, Fault][] = [];
  const refuse = (name: string, message: string, hint: string): void => {
    faults.push([name, { code: "config-order", message, hint, path: ["after"] }]);
  };
  for (const { name, after } of checks) {
    for (const unknown of after.filter((earlier) => !known.has(earlier))) {
      if (faults.length >= MOST_PROBLEMS) return faults;
      const meant = nearest(unknown, [...known]);
      refuse(
        name,
        `${name} comes after "${unknown}", which is no check.`,
        meant ? `Did you mean "${meant}"?` : "Remove that name.",
      );
    }
  }
  inRunningOrder(checks, (spell) => {
    if (faults.length >= MOST_PROBLEMS) return;
    const names = spell();
    refuse(
      names[0] ?? "",
      `Checks wait for each other: ${names.join(" after ")}.`,
      "Remove one of those names from after.",
    );
  });
  return faults;
}
