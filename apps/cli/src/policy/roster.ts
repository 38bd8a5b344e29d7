import { nearest } from "../system/nearest.js";
import { isGuard, notSwitchedOn } from "./builtins.js";
import { applyFields, commandCheck, listOf } from "./check-spec.js";
import { MOST_PROBLEMS } from "./limits.js";
import { splitName } from "./names.js";
import { strayGlobs } from "./rebase.js";
import type { CheckFields, Config } from "./schema.js";
import type { Fault, Policy, ResolvedCheck } from "./types.js";

export type Defaults = NonNullable<Config["defaults"]>;

/** One key under `checks`, and the check that it is about. */
export interface Entry {
  file: string;
  key: string;
  name: string;
  spec: boolean | CheckFields;
}

/** The checks while the layers are laid over them. One that is switched off keeps its place and its fields. */
export class Roster {
  readonly faults: Fault[] = [];
  private readonly checks: Map<string, ResolvedCheck>;
  private readonly offIn = new Map<string, string>();
  private readonly changes: Policy["changes"] = [];
  private readonly orderedBy = new Map<string, Entry>();

  constructor(core: readonly ResolvedCheck[]) {
    this.checks = new Map(core.map((check) => [check.name, check]));
  }

  has(name: string): boolean {
    return this.checks.has(name) || this.offIn.has(name);
  }

  apply(entry: Entry, defaults: Defaults): void {
    const { file, name, spec } = entry;
    const lower = this.checks.get(name);
    if (spec === false) {
      this.offIn.set(name, file);
      return;
    }
    const wasOff = this.offIn.delete(name);
    if (isGuard(name)) {
      const message = `${name} is a rule of the agent hook, so it has no fields.`;
      const hint = "Set it to false, or set its options under packs.";
      if (spec !== true) this.refuse(entry, { code: "config-wrong-value", message, hint, path: [] });
      return;
    }
    if (spec === true && lower !== undefined) {
      if (wasOff) this.checks.set(name, { ...lower, source: file });
      return;
    }

    const fields = spec === true ? {} : spec;
    const { folder } = splitName(name);
    const declares = fields.run !== undefined || fields.forbid !== undefined;
    const dormant = lower === undefined && !declares ? notSwitchedOn(name) : undefined;
    if (dormant !== undefined) {
      this.refuse(entry, { code: "config-check-name", ...dormant, path: [], atKey: true });
      return;
    }
    const adjusts = lower !== undefined && !declares;
    const made = adjusts ? applyFields(lower, fields, folder) : commandCheck(name, fields, defaults, folder);
    const stillReplaced = !adjusts || lower.state === "overridden";
    const state = lower === undefined ? "additive" : stillReplaced ? "overridden" : "adjusted";
    this.checks.set(name, { ...made.check, state, source: file });
    if (lower !== undefined)
      this.changes.push({ name, source: file, verb: adjusts ? "adjusts" : "replaces" });
    if (listOf(fields.after).length > 0) this.orderedBy.set(name, entry);
    for (const fault of [...made.faults, ...(folder === undefined ? [] : strayGlobs(folder, fields))]) {
      this.refuse(entry, fault);
    }
  }

  refuseUnknown(entry: Entry): void {
    if (this.faults.length >= MOST_PROBLEMS) return;
    const meant = nearest(entry.name, [...this.checks.keys()]);
    this.refuse(entry, {
      code: "config-check-name",
      message: `No project has the check "${entry.name}".`,
      hint: meant
        ? `Did you mean "${meant}"?`
        : "Declare it in the config of a folder that projects matches, or remove this entry.",
      path: [],
      atKey: true,
    });
  }

  /** Blames the entry that gave the check its `after`. */
  refuseOrder(name: string, fault: Fault): void {
    const entry = this.orderedBy.get(name);
    if (entry !== undefined) this.refuse(entry, fault);
  }

  outcome(): Pick<Policy, "checks" | "off" | "changes"> {
    const isOn = ({ name }: { name: string }): boolean => !this.offIn.has(name);
    return {
      checks: [...this.checks.values()].filter(isOn),
      off: [...this.offIn].map(([name, source]) => ({ name, source })),
      changes: this.changes.filter(isOn),
    };
  }

  private refuse({ file, key }: Entry, fault: Fault): void {
    this.faults.push({ ...fault, file, path: ["checks", key, ...fault.path] });
  }
}
