import type { BuiltinCheck } from "../../../../checks/kit/index.js";
import { coreChecks } from "../../../../checks/registry.js";
import { applyFields, commandCheck, listOf, startingPoint } from "./check-spec.js";
import { orderFaults } from "./order.js";
import type { Config } from "./schema.js";
import type { Fault, Policy, ResolvedCheck } from "./types.js";

const CORE_TIMEOUT_MS = 15_000;

/** Turns a valid config into the checks to run. The faults are those that a schema cannot see. */
export function resolvePolicy(config: Config, file?: string): { policy: Policy; faults: Fault[] } {
  const checks = new Map(coreChecks.map((definition) => [definition.name, coreCheck(definition, config)]));
  const off: Policy["off"] = [];
  const faults: Fault[] = [];

  for (const [name, spec] of Object.entries(config.checks ?? {})) {
    const core = checks.get(name);
    if (spec === false) {
      checks.delete(name);
      off.push({ name, source: file ?? "" });
    } else if (spec !== true || core === undefined) {
      const fields = spec === true ? {} : spec;
      const adjusts = core !== undefined && fields.run === undefined && fields.forbid === undefined;
      const made = adjusts ? applyFields(core, fields) : commandCheck(name, fields, config.defaults ?? {});
      const state = adjusts ? "adjusted" : core ? "overridden" : "additive";
      checks.set(name, { ...made.check, state, source: file });
      faults.push(...made.faults.map((fault) => ({ ...fault, path: ["checks", name, ...fault.path] })));
    }
  }

  const policy: Policy = {
    file,
    checks: [...checks.values()],
    off,
    baseBranches: config.baseBranches === undefined ? undefined : listOf(config.baseBranches),
    principals: listOf(config.principals),
    interceptWrites: config.rings?.ring1_forgeWriteInterception ?? true,
    alwaysRunTests: listOf(config.prePush?.alwaysRun),
    ci: {
      workflows: listOf(config.ci?.workflows ?? "checks"),
      setup: config.ci?.setup,
      runOnPush: config.ci?.runOnPush ?? false,
    },
    scratch: { link: listOf(config.scratch?.link ?? [".venv", "venv"]), skip: listOf(config.scratch?.skip) },
    logs: config.logs ?? {},
  };
  return { policy, faults: [...faults, ...orderFaults(policy)] };
}

function coreCheck(definition: BuiltinCheck, config: Config): ResolvedCheck {
  const options: Record<string, unknown> = {};
  const configured: string[] = [];
  for (const [name, option] of Object.entries(definition.options ?? {})) {
    const given = option.key.split(".").reduce<unknown>((outer, key) => Object(outer)[key], config);
    if (given !== undefined) configured.push(name);
    options[name] = given === undefined ? option.default : option.type === "strings" ? [given].flat() : given;
  }
  return {
    ...startingPoint(definition.name, { kind: "builtin", options, configured }, definition.validates),
    scope: definition.scope ?? "diff",
    exclude: listOf(config.defaults?.exclude),
    timeoutMs: definition.timeoutMs ?? CORE_TIMEOUT_MS,
    env: Object.fromEntries((definition.env ?? []).map((name) => [name, { kind: "optional" }])),
    requiresOpenPr: definition.requiresOpenPr ?? false,
    ownWorkflow: definition.ownWorkflow ?? false,
    principalOwed: definition.principalOwed ?? false,
    advisory: definition.advisory ?? false,
  };
}
