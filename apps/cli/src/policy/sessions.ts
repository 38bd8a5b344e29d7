import type { Accepted } from "../../../../checks/formats/test-receipts.js";
import { options, type Settings } from "../../../../checks/packs/work-session/options.js";
import type { Policy } from "./types.js";

export type { Settings };

export const PACK = "work-session";

export function hasSessions({ packs }: Pick<Policy, "packs">): boolean {
  return packs.includes(PACK);
}

export function isOn({ policy }: { policy: Pick<Policy, "checks"> }, check: string): boolean {
  return policy.checks.some(({ name }) => name === check);
}

/** The pack's options by their keys, as in `settings["push.mode"]`. With the pack off they are the defaults. */
export function settingsOf({ packOptions }: Pick<Policy, "packOptions">): Settings {
  const given = packOptions[PACK] ?? {};
  const values = Object.entries(options).map(([name, option]) => [name, given[name] ?? option.default]);
  return Object.fromEntries(values);
}

/** The runs that count towards a tested tree. */
export function acceptedBy(settings: Settings): Accepted {
  return { commands: settings["test.commands"], checks: settings["test.checks"] };
}
