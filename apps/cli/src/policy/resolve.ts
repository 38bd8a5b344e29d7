import {
  builtinsIn,
  inDeclinedPack,
  packConflicts,
  packOptionsIn,
  packsIn,
  packWarnings,
} from "./builtins.js";
import { listOf } from "./check-spec.js";
import { type Layer, mergeSettings, type Stack } from "./layers.js";
import { splitName } from "./names.js";
import { orderFaults } from "./order.js";
import { rebaseCheck, strayGlobs } from "./rebase.js";
import { type Defaults, type Entry, Roster } from "./roster.js";
import type { CheckFields, Config } from "./schema.js";
import type { Fault, Policy, ResolvedCheck } from "./types.js";

type Resolved = { policy: Policy; faults: Fault[] };

/** The policy of one config that refers to no other. */
export function resolvePolicy(config: Config, file?: string): Resolved {
  const { policy, faults } = resolveStack({ root: [{ file: file ?? "", config }], projects: [], local: [] });
  return { policy: { ...policy, file }, faults };
}

/** Turns valid layers into the checks to run. The faults are those that a schema cannot see. */
export function resolveStack(stack: Stack): Resolved {
  const config = mergeSettings([...stack.root, ...stack.local].map((layer) => layer.config));
  const roster = rosterOf(stack, config);
  const { checks, ...changed } = roster.outcome();
  const fromRoot = (check: ResolvedCheck): ResolvedCheck => {
    const { folder } = splitName(check.name);
    if (folder === undefined) return check;
    const after = check.after.map((name) => (roster.has(`${folder}:${name}`) ? `${folder}:${name}` : name));
    return { ...rebaseCheck(check, folder, listOf(config.defaults?.exclude)), after };
  };

  const policy: Policy = {
    file: stack.root.at(-1)?.file,
    checks: checks.map(fromRoot),
    ...changed,
    baseBranches: config.baseBranches === undefined ? undefined : listOf(config.baseBranches),
    principals: listOf(config.principals),
    interceptWrites: config.rings?.ring1_forgeWriteInterception ?? true,
    alwaysRunTests: listOf(config.prePush?.alwaysRun),
    ci: {
      workflows: workflowsOf(config.ci?.workflows),
      workflowsSet: config.ci?.workflows !== undefined,
      setup: config.ci?.setup,
      runOnPush: config.ci?.runOnPush ?? false,
      shards: config.ci?.shards ?? 1,
      comment: config.ci?.comment ?? false,
    },
    packs: packsIn(config).map(({ name }) => name),
    packOptions: packOptionsIn(config),
    packHooks: packsIn(config).flatMap(({ hooks = [] }) => hooks),
    guards: [...new Set(packsIn(config).flatMap(({ guards = [] }) => guards.map(({ name }) => name)))].filter(
      (name) => !changed.off.some((entry) => entry.name === name),
    ),
    asyncAudits: config.rings?.ring2_asyncAudits ?? true,
    audits: {
      directPush: config.audits?.directPush ?? true,
      docDriftDays: config.audits?.docDriftDays ?? 30,
    },
    scratch: {
      link: listOf(config.scratch?.link ?? [".venv", "venv"]),
      skip: listOf(config.scratch?.skip),
      setup: config.scratch?.setup,
    },
    logs: config.logs ?? {},
  };
  const warnings = packWarnings(policy);
  if (warnings.length > 0) policy.warnings = warnings;
  for (const [name, fault] of orderFaults(policy)) roster.refuseOrder(name, fault);
  return { policy, faults: [...roster.faults, ...packConflicts(policy, [...stack.root, ...stack.local])] };
}

function rosterOf(stack: Stack, config: Config): Roster {
  const roster = new Roster(builtinsIn(config));
  const byFolder = new Map(
    stack.projects.map(({ folder, layers }) => [folder, projectDefaults(stack, layers)]),
  );
  const apply = (entry: Entry): void => {
    const { run, forbid }: CheckFields = Object(entry.spec);
    // One file may switch a pack off while another, which it cannot edit, adjusts the pack's checks.
    if ((run ?? forbid) === undefined && !roster.has(entry.name) && inDeclinedPack(entry.name, config))
      return;
    const { folder } = splitName(entry.name);
    roster.apply(entry, (folder === undefined ? config.defaults : byFolder.get(folder)) ?? {});
  };
  const forProject = ({ name }: Entry): boolean => splitName(name).folder !== undefined;

  const shared = entriesOf(stack.root);
  shared.filter((entry) => !forProject(entry)).forEach(apply);
  for (const { folder, layers } of stack.projects) entriesOf(layers, `${folder}:`).forEach(apply);
  for (const entry of shared.filter(forProject)) {
    if (roster.has(entry.name)) apply(entry);
    else roster.refuseUnknown(entry);
  }
  for (const entry of entriesOf(stack.local)) {
    if (!forProject(entry) || roster.has(entry.name)) apply(entry);
    // The local file stays while branches come and go, and with them their projects.
    else if (entry.spec !== false) roster.refuseUnknown(entry);
  }
  for (const { folder, layers } of stack.projects)
    for (const fault of layers.flatMap((layer) => strayDefaults(folder, layer))) roster.faults.push(fault);
  return roster;
}

/** `gitlab` only says where the jobs run, so alone it brings the usual ones. */
function workflowsOf(given: string | string[] | undefined): string[] {
  const usual = ["checks", "audits"];
  const names = [...new Set(listOf(given ?? usual))];
  return names.join() === "gitlab" ? [...names, ...usual] : names;
}

function entriesOf(layers: readonly Layer[], prefix = ""): Entry[] {
  return layers.flatMap(({ file, config }) =>
    Object.entries(config.checks ?? {}).map(([key, spec]) => ({ file, key, name: prefix + key, spec })),
  );
}

/** `exclude` is the project's alone, since the repository's is written from the root and joins it later. */
function projectDefaults({ root, local }: Stack, own: readonly Layer[]): Defaults {
  const defaultsOf = (layers: readonly Layer[]): Config["defaults"] =>
    mergeSettings(layers.map(({ config }) => config)).defaults;
  return { ...defaultsOf([...root, ...own, ...local]), exclude: defaultsOf(own)?.exclude };
}

function strayDefaults(folder: string, { file, config }: Layer): Fault[] {
  const faults = strayGlobs(folder, { exclude: config.defaults?.exclude });
  return faults.map((fault) => ({ ...fault, file, path: ["defaults", ...fault.path] }));
}
