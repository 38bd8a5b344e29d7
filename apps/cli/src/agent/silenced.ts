import { packs } from "../../../../checks/registry.js";
import type { Policy } from "../policy/types.js";

const DISCIPLINE = "commit-discipline";

/** The checks and guards that `discipline disable` silences: those that no other pack of this policy has. */
export function silencedIn(policy: Policy): Set<string> {
  const namesIn = (wanted: (pack: string) => boolean): string[] =>
    packs
      .filter(({ name }) => policy.packs.includes(name) && wanted(name))
      .flatMap(({ name, checks, guards = [] }) => [name, ...[...checks, ...guards].map((each) => each.name)]);
  const others = namesIn((pack) => pack !== DISCIPLINE);
  return new Set(namesIn((pack) => pack === DISCIPLINE).filter((name) => !others.includes(name)));
}
