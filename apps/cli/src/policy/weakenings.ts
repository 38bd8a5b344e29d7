// The ways in which one policy lets through what another refused. A change of unknown effect counts.
import { isDeepStrictEqual as same } from "node:util";
import type { Option } from "../../../../checks/kit/index.js";
import { builtinChecks } from "../../../../checks/registry.js";
import type { Policy, ResolvedCheck } from "./types.js";

/** Each reads on from "This change …". */
export function weakenings(before: Policy, after: Policy): string[] {
  const byName = new Map(after.checks.map((check) => [check.name, check]));
  const ofChecks = before.checks.flatMap((old) => {
    const now = byName.get(old.name);
    if (now === undefined)
      return [`${after.off.some(({ name }) => name === old.name) ? "switches off" : "removes"} ${old.name}`];
    return [...ofWork(old, now), ...ofReach(old, now), ...ofForce(old, now, byName)];
  });
  // Several checks may share an option.
  return [...new Set([...ofChecks, ...ofSettings(before, after)])];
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
  const hasExceptions = [...before, ...after].some((glob) => glob.startsWith("!"));
  return hasExceptions ? !same(before, after) : lost(before, after).length > 0;
}

function ofWork(old: ResolvedCheck, now: ResolvedCheck): string[] {
  const { name, work } = old;
  if (work.kind === "builtin" && now.work.kind === "builtin") {
    const [was, is] = [work.options, now.work.options];
    const options = Object.entries(builtinChecks.find((check) => check.name === name)?.options ?? {});
    return which(options.map(([id, option]) => [loosens(option, was[id], is[id]), `changes ${option.key}`]));
  }
  if (!same(work, now.work)) return [`replaces what ${name} runs`];
  return which([
    [old.cwd !== now.cwd, `runs ${name} in another folder`],
    [!same(old.env, now.env), `changes the variables of ${name}`],
  ]);
}

function loosens({ stricter }: Option, was: unknown, is: unknown): boolean {
  const items = (value: unknown): string[] =>
    (Array.isArray(value) ? value : Object.entries(value ?? {})).map((item) => JSON.stringify(item));
  if (same(was, is)) return false;
  if (stricter === "lower") return Number(is ?? Infinity) > Number(was ?? Infinity);
  if (stricter === "more") return lost(items(was), items(is)).length > 0;
  return stricter !== "fewer" || lost(items(is), items(was)).length > 0;
}

function ofReach(old: ResolvedCheck, now: ResolvedCheck): string[] {
  const { name } = old;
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
    [narrower, `narrows the include of ${name}`],
    [now.exclude.length > 0 && mayMatchLess(now.exclude, old.exclude), `widens the exclude of ${name}`],
    [old.scope === "full" && now.scope === "diff", `limits ${name} to the changed files`],
    [stages.length > 0, `takes ${name} out of ${stages.join(", ")}`],
    [lost(skips(now), skips(old)).length > 0, `adds to the skipWhen of ${name}`],
    [
      now.validates !== old.validates && (old.validates !== undefined || now.validates === "message"),
      `changes what ${name} validates`,
    ],
    [now.ownWorkflow && !old.ownWorkflow, `leaves ${name} out of --all`],
    [now.requiresOpenPr && !old.requiresOpenPr, `takes ${name} out of the hooks`],
    [cachesMore || (now.perFile && !old.perFile), `lets the cache answer for ${name} more often`],
  ]);
}

function ofForce(
  old: ResolvedCheck,
  now: ResolvedCheck,
  others: ReadonlyMap<string, ResolvedCheck>,
): string[] {
  const { name } = old;
  const warnsIn = ({ advisory }: ResolvedCheck): string[] =>
    old.stages.filter((stage) => advisory === true || (advisory !== false && advisory.includes(stage)));
  // A check is skipped when one that it waits for fails, even if that one refuses nothing.
  const lenient = lost(now.after, old.after).filter(
    (earlier) => others.get(earlier)?.advisory || others.get(earlier)?.principalOwed,
  );
  return which([
    [lost(warnsIn(now), warnsIn(old)).length > 0, `makes ${name} advisory`],
    [now.principalOwed && !old.principalOwed, `lets ${name} wait without refusing`],
    [
      (old.fix && !now.fix) || mayMatchLess(old.outputs, now.outputs),
      `stops ${name} from refusing files that it would rewrite`,
    ],
    [lenient.length > 0, `skips ${name} whenever ${lenient.join(" or ")} fails`],
  ]);
}

function ofSettings(before: Policy, after: Policy): string[] {
  const logins = ({ principals }: Policy): Set<string> =>
    new Set(principals.map((login) => login.toLowerCase()));
  const workflows = lost(before.ci.workflows, after.ci.workflows);
  return which([
    [!same(logins(before), logins(after)), "changes the principals"],
    [!same(before.baseBranches, after.baseBranches), "changes baseBranches"],
    [mayMatchLess(before.alwaysRunTests, after.alwaysRunTests), "narrows prePush.alwaysRun"],
    [before.interceptWrites && !after.interceptWrites, "switches off rings.ring1_forgeWriteInterception"],
    [before.asyncAudits && !after.asyncAudits, "switches off rings.ring2_asyncAudits"],
    [before.audits.directPush && !after.audits.directPush, "switches off audits.directPush"],
    [before.audits.docDriftDays < after.audits.docDriftDays, "raises audits.docDriftDays"],
    [before.ci.runOnPush && !after.ci.runOnPush, "switches off ci.runOnPush"],
    [workflows.length > 0, `takes ${workflows.join(", ")} out of ci.workflows`],
    [before.logs !== false && after.logs === false, "switches off the event log"],
  ]);
}
