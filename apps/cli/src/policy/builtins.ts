// The checks that ship with Vinaya, as a config's packs and options make them.
import type { BuiltinCheck, Option, Pack, PolicyView, Problem } from "../../../../checks/kit/index.js";
import {
  agentGuards,
  builtinChecks,
  builtinOptions,
  coreChecks,
  packs,
} from "../../../../checks/registry.js";
import { listOf, startingPoint } from "./check-spec.js";
import type { Layer } from "./layers.js";
import type { Config } from "./schema.js";
import { STAGES } from "./stages.js";
import type { Fault, Policy, ResolvedCheck } from "./types.js";
import { splitWords } from "./words.js";

const TIMEOUT_MS = 15_000;

export function packsIn(config: Config): Pack[] {
  return packs.filter(({ name }) => config.packs?.[name]);
}

/** The options of each pack that is on, by their keys below it, with the defaults filled in. */
export function packOptionsIn(config: Config): Policy["packOptions"] {
  const valuesBelow = (prefix: string): Record<string, unknown> =>
    Object.fromEntries(
      builtinOptions
        .filter(({ key }) => key.startsWith(prefix))
        .map((option) => [option.key.slice(prefix.length), valueIn(config, option) ?? option.default]),
    );
  return Object.fromEntries(packsIn(config).map(({ name }) => [name, valuesBelow(`packs.${name}.`)]));
}

function viewOf({ packOptions, checks }: Policy): PolicyView {
  return {
    optionsOf: (pack) => packOptions[pack],
    isOn: (name) => checks.some((check) => check.name === name && check.work.kind === "builtin"),
    has: (name) => checks.some((check) => check.name === name),
  };
}

export function packWarnings(policy: Policy): Problem[] {
  return packs.flatMap(
    ({ name, warnings }) => (policy.packs.includes(name) && warnings?.(viewOf(policy))) || [],
  );
}

/** No pack wins over another silently. The fault lies in the last file that names the pack. */
export function packConflicts(policy: Policy, layers: readonly Layer[]): Fault[] {
  const view = viewOf(policy);
  return packs
    .filter(({ name }) => name in policy.packOptions)
    .flatMap(({ name, conflicts }) => {
      const file = layers.findLast(({ config }) => config.packs?.[name])?.file;
      const place = { file, path: ["packs", name], atKey: true };
      return conflicts?.(view).map((conflict) => ({ code: "pack-conflict", ...conflict, ...place })) ?? [];
    });
}

export function isGuard(name: string): boolean {
  return agentGuards.some((guard) => guard.name === name);
}

export function builtinsIn(config: Config): ResolvedCheck[] {
  const isWanted = ({ onlyWith, options = {} }: BuiltinCheck): boolean => {
    const option = onlyWith === undefined ? undefined : options[onlyWith];
    return option === undefined || (valueIn(config, option) ?? option.default ?? false) !== false;
  };
  return [...new Set([...coreChecks, ...packsIn(config).flatMap(({ checks }) => checks)])]
    .filter(isWanted)
    .map((definition) => builtinCheck(definition, config));
}

/** Whether the config says `false` to the check's pack, and does not merely leave the pack out. */
export function inDeclinedPack(name: string, config: Config): boolean {
  return packs.some(
    (pack) => config.packs?.[pack.name] === false && pack.checks.some((check) => check.name === name),
  );
}

/** Why a check of this name, which ships with Vinaya, is not in the policy. */
export function notSwitchedOn(name: string): Omit<Problem, "code"> | undefined {
  const definition = builtinChecks.find((check) => check.name === name);
  if (definition === undefined) return undefined;
  const pack = packs.find(({ checks }) => checks.includes(definition));
  const option = definition.onlyWith === undefined ? undefined : definition.options?.[definition.onlyWith];
  const setting = option
    ? `${option.key}${option.type === "boolean" ? " to true" : ""}`
    : `packs.${pack?.name} to true`;
  return { message: `${name} is not switched on.`, hint: `Set ${setting} in the config.` };
}

export function builtinCheck(definition: BuiltinCheck, config: Config): ResolvedCheck {
  const options: Record<string, unknown> = {};
  const configured: string[] = [];
  for (const [name, option] of Object.entries(definition.options ?? {})) {
    const given = valueIn(config, option);
    if (given !== undefined) configured.push(name);
    options[name] = given ?? option.default;
  }
  const work = { kind: "builtin", options, configured, usesForge: definition.usesForge ?? false } as const;
  const sharers = Object.entries(definition.stagesByPack ?? {}).filter(([pack]) => config.packs?.[pack]);
  const shared = sharers.length > 0 && { packs: sharers.map(([pack]) => pack) };
  const start = startingPoint(definition.name, { ...work, ...shared }, definition.validates);
  const stages = shared
    ? STAGES.filter((stage) => sharers.some(([, theirs]) => theirs.includes(stage)))
    : (definition.stages ?? start.stages);
  return {
    ...start,
    scope: definition.scope ?? "diff",
    stages: [...stages],
    exclude: listOf(config.defaults?.exclude),
    timeoutMs: definition.timeoutMs ?? TIMEOUT_MS,
    env: Object.fromEntries((definition.env ?? []).map((name) => [name, { kind: "optional" }])),
    requiresOpenPr: definition.requiresOpenPr ?? false,
    ownWorkflow: definition.ownWorkflow ?? false,
    principalOwed: definition.principalOwed ?? false,
    advisory: definition.advisory ?? false,
  };
}

/** The option's value in its one full form, whichever short form the config uses. */
function valueIn(config: unknown, option: Option): unknown {
  const given = option.key.split(".").reduce<unknown>((outer, name) => Object(outer)[name], config);
  if (given === undefined) return undefined;
  switch (option.type) {
    case "strings":
      return [given].flat();
    case "mapping":
      return Object.fromEntries(Object.entries(Object(given)).map(([name, texts]) => [name, [texts].flat()]));
    case "command":
      return wordsOf(given);
    case "commands":
      return [given].flat().map(wordsOf);
    case "records":
      return [given].flat().map((record) => {
        const fields = option.fields.map((field) => [field.key, valueIn(record, field)]);
        return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
      });
    default:
      return given;
  }
}

function wordsOf(command: unknown): unknown {
  const split = typeof command === "string" ? splitWords(command) : undefined;
  return split?.ok ? split.value : command;
}
