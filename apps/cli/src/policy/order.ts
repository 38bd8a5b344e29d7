import { nearest } from "../system/nearest.js";
import type { Fault, Policy, ResolvedCheck } from "./types.js";

/** The checks in their own order, except that each comes behind those that it is `after`. */
export function inRunningOrder(
  checks: readonly ResolvedCheck[],
  onCycle?: (names: string[]) => void,
): ResolvedCheck[] {
  const byName = new Map(checks.map((check) => [check.name, check]));
  const ordered = new Set<ResolvedCheck>();
  const trail: string[] = [];
  const visit = (check: ResolvedCheck | undefined): void => {
    if (check === undefined || ordered.has(check)) return;
    if (trail.includes(check.name)) {
      onCycle?.([...trail.slice(trail.indexOf(check.name)), check.name]);
      return;
    }
    trail.push(check.name);
    for (const name of check.after) visit(byName.get(name));
    trail.pop();
    ordered.add(check);
  };
  checks.forEach(visit);
  return [...ordered];
}

/** A check that is switched off may be named: it counts as skipped. Fault paths start at the check. */
export function orderFaults({ checks, off }: Policy): [name: string, fault: Fault][] {
  const known = [...checks, ...off].map(({ name }) => name);
  const faults: [string, Fault][] = [];
  const refuse = (name: string, message: string, hint: string): void => {
    faults.push([name, { code: "config-order", message, hint, path: ["after"] }]);
  };
  for (const { name, after } of checks) {
    for (const unknown of after.filter((earlier) => !known.includes(earlier))) {
      const meant = nearest(unknown, known);
      refuse(
        name,
        `${name} comes after "${unknown}", which is no check.`,
        meant ? `Did you mean "${meant}"?` : "Remove that name.",
      );
    }
  }
  inRunningOrder(checks, (names) =>
    refuse(
      names[0] ?? "",
      `Checks wait for each other: ${names.join(" after ")}.`,
      "Remove one of those names from after.",
    ),
  );
  return faults;
}
