// The ways in which one policy lets through what another refused. A change of unknown effect counts.
import { isDeepStrictEqual as same } from "node:util";
import type { Fields } from "../../../../checks/formats/json.js";
import type { Option } from "../../../../checks/kit/index.js";
import { agentGuards, builtinChecks, packs } from "../../../../checks/registry.js";
import type { Policy, ResolvedCheck } from "./types.js";

/** Each reads on from "This change …". */
export function weakenings(before: Policy, after: Policy): string[] {
  const byName = new Map(after.checks.map((check) => [check.name, check]));
  // One edit to `defaults` or to an option reaches many checks, and is told once.
  const checksBy = new Map<string, string[]>();
  for (const old of before.checks) {
    const now = byName.get(old.name);
    const texts = now
      ? [...ofWork(old, now), ...ofReach(old, now), ...ofForce(old, now, byName)]
      : [after.off.some(({ name }) => name === old.name) ? "switches off {checks}" : "removes {checks}"];
    for (const text of texts) checksBy.set(text, [...(checksBy.get(text) ?? []), old.name]);
  }
  const ofChecks = [...checksBy].map(([text, names]) => text.replace("{checks}", () => names.join(", ")));
  return [...new Set([...ofChecks, ...ofPacks(before, after), ...ofSettings(before, after)])];
}

function lost<T>(before: readonly T[], after: readonly T[]): T[] {
  const kept = new Set(after);
  return before.filter((item) => !kept.has(item));
}

/** The texts whose condition holds. */
function which(rows: readonly (readonly [holds: boolean, text: string])[]): string[] {
  return rows.flatMap(([holds, text]) => (holds ? [text] : []));
}

/** Whether some path that the first globs match may escape the second. With exceptions, their order counts too. */
function mayMatchLess(before: readonly string[], after: readonly string[]): boolean {
  const isException = (glob = ""): boolean => /^!(?!\()/.test(glob);
  const [dropped, added] = [lost(before, after), lost(after, before)];
  if (!dropped.every(isException) || added.some(isException)) return true;
  // A list that opens with an exception means "everything but".
  if (isException(before[0]) && !isException(after[0])) return true;
  return after.some(isException) && !same(lost(before, dropped), lost(after, added));
}

function ofWork(old: ResolvedCheck, now: ResolvedCheck): string[] {
  const { name, work } = old;
  if (work.kind === "builtin" && now.work.kind === "builtin") {
    const [was, is] = [work.options, now.work.options];
    const options = Object.entries(builtinChecks.find((check) => check.name === name)?.options ?? {});
    return which(options.map(([id, option]) => [loosens(option, id, was, is), `changes ${option.key}`]));
  }
  if (!same(work, now.work)) return ["replaces the command of {checks}"];
  return which([
    [old.cwd !== now.cwd, "runs {checks} in another folder"],
    [!same(old.env, now.env) || old.inheritEnv !== now.inheritEnv, "changes the variables of {checks}"],
  ]);
}

/** The options that no check holds. A pack that is gone shows in its checks and guards. */
function ofPacks(before: Policy, after: Policy): string[] {
  const options = [...packs, ...agentGuards].flatMap((owner) => Object.values(owner.options ?? {}));
  return options.flatMap((option) => {
    const [, pack = "", ...rest] = option.key.split(".");
    const [was, is] = [before.packOptions[pack], after.packOptions[pack]];
    const key = rest.join(".");
    return was && is && loosens(option, key, was, is) ? [`changes ${option.key}`] : [];
  });
}

function loosens(option: Option, name: string, before: Fields, after: Fields): boolean {
  const [was, is] = [before[name], after[name]];
  const { stricter } = option;
  const items = (value: unknown): string[] =>
    (Array.isArray(value) ? value : Object.entries(value ?? {})).map((item) => JSON.stringify(item));
  if (same(was, is) || stricter === "any") return false;
  if (stricter === "earlier" && option.type === "choice") {
    return option.choices.indexOf(String(is)) > option.choices.indexOf(String(was));
  }
  if (typeof stricter === "function") return !stricter(before, after);
  if (stricter === "lower") return Number(is ?? Infinity) > Number(was ?? Infinity);
  if (stricter === "higher") return Number(is ?? 0) < Number(was ?? 0);
  // Unset, a list may stand for something else, as `sections` does for the template.
  if (stricter === "more") return was === undefined || lost(items(was), items(is)).length > 0;
  if (stricter !== "fewer" || lost(items(is), items(was)).length > 0) return true;
  return Array.isArray(is) && Array.isArray(was) && mayMatchLess(is, was);
}

function ofReach(old: ResolvedCheck, now: ResolvedCheck): string[] {
  const skips = ({ skipWhen }: ResolvedCheck): string[] =>
    Object.entries(skipWhen).flatMap(([about, value]) =>
      [value || []].flat().map((one) => `${about} ${one}`),
    );
  const stages = lost(old.stages, now.stages);
  const narrower =
    now.include.length > 0 && (old.include.length === 0 || mayMatchLess(old.include, now.include));
  const cachesMore =
    now.inputs !== undefined && (old.inputs === undefined || mayMatchLess(old.inputs, now.inputs));
  return which([
    [narrower, "narrows the include of {checks}"],
    [now.exclude.length > 0 && mayMatchLess(now.exclude, old.exclude), "widens the exclude of {checks}"],
    [old.scope === "full" && now.scope === "diff", "limits {checks} to the changed files"],
    [stages.length > 0, `takes {checks} out of ${stages.join(", ")}`],
    [lost(skips(now), skips(old)).length > 0, "adds to the skipWhen of {checks}"],
    [
      now.validates !== old.validates && (old.validates !== undefined || now.validates === "message"),
      "changes what is validated by {checks}",
    ],
    [now.ownWorkflow && !old.ownWorkflow, "leaves {checks} out of --all"],
    [now.requiresOpenPr && !old.requiresOpenPr, "takes {checks} out of the hooks"],
    [cachesMore || (now.perFile && !old.perFile), "lets the cache answer for {checks} more often"],
  ]);
}

function ofForce(
  old: ResolvedCheck,
  now: ResolvedCheck,
  others: ReadonlyMap<string, ResolvedCheck>,
): string[] {
  const warnsIn = ({ advisory }: ResolvedCheck): string[] =>
    old.stages.filter((stage) => advisory === true || (advisory !== false && advisory.includes(stage)));
  // A check is skipped when one that it waits for fails, even if that one refuses nothing.
  const lenient = lost(now.after, old.after).filter(
    (earlier) => others.get(earlier)?.advisory || others.get(earlier)?.principalOwed,
  );
  return which([
    [lost(warnsIn(now), warnsIn(old)).length > 0, "makes {checks} advisory"],
    [now.principalOwed && !old.principalOwed, "lets {checks} wait without refusing"],
    [
      (old.fix && !now.fix) || mayMatchLess(old.outputs, now.outputs),
      "stops {checks} from refusing files that it would rewrite",
    ],
    [lenient.length > 0, `skips {checks} whenever ${lenient.join(" or ")} fails`],
  ]);
}

function ofSettings(before: Policy, after: Policy): string[] {
  const logins = ({ principals }: Policy): Set<string> =>
    new Set(principals.map((login) => login.toLowerCase()));
  const guards = lost(before.guards, after.guards);
  const workflows = lost(before.ci.workflows, after.ci.workflows);
  return which([
    [!same(logins(before), logins(after)), "changes the principals"],
    [guards.length > 0, `switches off ${guards.join(", ")} for agents`],
    [!same(before.baseBranches, after.baseBranches), "changes baseBranches"],
    [mayMatchLess(before.alwaysRunTests, after.alwaysRunTests), "narrows prePush.alwaysRun"],
    [before.interceptWrites && !after.interceptWrites, "switches off rings.ring1_forgeWriteInterception"],
    [before.asyncAudits && !after.asyncAudits, "switches off rings.ring2_asyncAudits"],
    [before.audits.directPush && !after.audits.directPush, "switches off audits.directPush"],
    [before.audits.docDriftDays < after.audits.docDriftDays, "raises audits.docDriftDays"],
    [before.ci.runOnPush && !after.ci.runOnPush, "switches off ci.runOnPush"],
    [workflows.length > 0, `takes ${workflows.join(", ")} out of ci.workflows`],
    [![undefined, after.scratch.setup].includes(before.scratch.setup), "changes scratch.setup"],
    [before.logs !== false && after.logs === false, "switches off the event log"],
  ]);
}
