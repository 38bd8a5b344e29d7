import { counted } from "../../../../checks/kit/index.js";
import type { CheckResult, GateReport, GateRun, SkipReason, WireFinding } from "../gate/results.js";
import type { Colors } from "./print.js";
import { asTyped, indent, plain } from "./text.js";

/** Findings shown for one check without `--verbose`. */
const MOST_SHOWN = 20;

/** Checks that never run at this stage are no news in its totals. */
const NEVER_HERE: readonly SkipReason[] = [
  "full-scope, pre-commit",
  "requires-open-pr, local-only",
  "not-in-stage",
];

/** Each check that needs attention, then one line of totals for each run. */
export function renderReport(report: GateReport, colors: Colors, verbose: boolean): string {
  const blocks = report.runs.map((run) => renderRun(run, report, colors, verbose));
  if (report.interruptedBy) blocks.push(`vinaya: interrupted by ${report.interruptedBy}`);
  return blocks.join("\n") || "vinaya: nothing to judge";
}

function renderRun(run: GateRun, report: GateReport, colors: Colors, verbose: boolean): string {
  const shown = new Map<string, string>();
  const listed = run.results.filter(
    (result) => verbose || (needsAttention(result) && result.trouble?.outcome !== "cancelled"),
  );
  const notes = [...(report.stage === "ci" ? run.policyChanges : []), ...run.notes];
  return [
    ...listed.map((result) => renderResult(result, colors, verbose, shown)),
    ...notes.map((note) => colors.dim(`note: ${asTyped(plain(note))}`)),
    `vinaya: ${plain(report.runs.length > 1 ? `${run.branch ?? "deletions and tags"}: ` : "")}${totals(run, colors)}`,
  ].join("\n");
}

export function needsAttention({ status, errors }: CheckResult): boolean {
  return errors.length > 0 || (status !== "pass" && status !== "skipped");
}

/** A few words on how the check ended. */
export function stateOf(result: CheckResult): string {
  if (result.status === "skipped") return `skipped: ${result.skipReason}`;
  if (result.status === "pass")
    return result.errors.length > 0 ? "warns" : result.cached ? "passed before" : "passed";
  const word = { fail: "failed", error: "could not judge", timeout: "timed out" }[result.status];
  return `${result.trouble?.outcome === "wait" ? "waits for someone" : word}${result.advisory ? " (advisory)" : ""}`;
}

function renderResult(
  result: CheckResult,
  colors: Colors,
  verbose: boolean,
  shown: Map<string, string>,
): string {
  const { name, status, errors, output } = result;
  const mark = result.refuses
    ? colors.red("✗")
    : needsAttention(result)
      ? colors.yellow("!")
      : status === "pass"
        ? colors.green("✓")
        : colors.dim("-");
  const time = verbose && status !== "skipped" ? ` in ${duration(result.durationMs)}` : "";
  const title = `${mark} ${colors.bold(name)} ${name === "config" ? "is not valid" : stateOf(result)}${time}`;

  const key = ({ file, line, message }: WireFinding): string => `${file}:${line}:${message}`;
  const [twin] = errors.map((finding) => shown.get(key(finding)));
  const repeats = !verbose && twin && errors.every((finding) => shown.has(key(finding)));
  if (repeats && status === "pass") return `${title} of what ${twin} reports above`;
  // A forge that is down stops many checks at once.
  if (repeats && result.trouble?.reason.startsWith("cannot_judge:"))
    return `${title}, for the same reason as ${twin}`;
  for (const finding of errors) shown.set(key(finding), name);

  const ranked = errorsFirst(errors);
  const body = renderFindings(verbose ? ranked : ranked.slice(0, MOST_SHOWN), colors);
  if (body.length < errors.length)
    body.push(`… and ${errors.length - body.length} more; --verbose shows them all`);
  if (output?.trim()) body.unshift(indent(plain(output).trimEnd(), colors.dim("│ ")));
  return [title, ...body.map((text) => indent(text, "  "))].join("\n");
}

export function errorsFirst<F extends WireFinding>(findings: readonly F[]): F[] {
  return findings.toSorted((a, b) => Number(a.severity === "warning") - Number(b.severity === "warning"));
}

/** Nothing when the message already opens with all that there is to say. */
export function placeOf({ file, line, column, message }: WireFinding): string | undefined {
  const place = file && [file, line, column].filter((part) => part !== undefined).join(":");
  return [" ", ", "].some((next) => message.startsWith(`${place}${next}`)) ? undefined : place;
}

/** Findings with the same cure are put together, and only the last of them says it. */
export function byCure<F extends WireFinding>(findings: readonly F[]): { finding: F; saysCure: boolean }[] {
  const groups = new Map<string, F[]>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.check} ${finding.agent_recovery_prompt}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(finding);
  }
  return [...groups.values()].flatMap((group) =>
    group.map((finding, at) => ({ finding, saysCure: at === group.length - 1 })),
  );
}

export function renderFindings(findings: readonly WireFinding[], colors: Colors): string[] {
  return byCure(findings).map(({ finding, saysCure }) => renderFinding(finding, colors, saysCure));
}

export function renderFinding(finding: WireFinding, colors: Colors, saysCure = true): string {
  const place = placeOf(finding);
  const where = place ? `${colors.cyan(plain(place))}: ` : "";
  const weight = finding.severity === "warning" ? "warning: " : "";
  const code = finding.code ? colors.dim(` [${plain(finding.code)}]`) : "";
  const fault = `${where}${weight}${plain(finding.message)}${code}`;
  if (!saysCure) return fault;
  const fix = indent(asTyped(plain(finding.agent_recovery_prompt)), "       ").trimStart();
  return `${fault}\n  ${colors.bold("fix:")} ${fix}`;
}

export function totals(run: GateRun, colors: Colors): string {
  if (run.configRefused) return colors.red("nothing was judged, because the config is not valid");
  const count = (test: (result: CheckResult) => boolean): number => run.results.filter(test).length;
  const failed = count(({ refuses }) => refuses);
  const cutShort = count(({ refuses, trouble }) => refuses && trouble?.outcome === "cancelled");
  const others = [
    [count((result) => !result.refuses && needsAttention(result)), "warned"],
    [count((result) => result.status === "pass" && !needsAttention(result)), "passed"],
    [count(({ skipReason }) => skipReason !== undefined && !NEVER_HERE.includes(skipReason)), "skipped"],
  ].flatMap(([number, word]) => (number === 0 ? [] : [`${number} ${word}`]));
  const against = run.base
    ? `against ${plain(run.base.name)}, `
    : run.branch && run.candidate
      ? "no base found, "
      : "";
  const cached = count((result) => result.cached === true);
  const fixed = new Set(run.results.flatMap((result) => result.fixed ?? [])).size;
  if (cached > 0) others.push(`${cached} from the cache`);
  if (fixed > 0) others.push(`${counted(fixed, "file")} fixed`);
  const refusal =
    failed > cutShort
      ? `refused by ${counted(failed - cutShort, "check")}`
      : `${counted(cutShort, "check")} did not finish`;
  const verdict = failed > 0 ? colors.red(refusal) : colors.green("ok");
  return `${verdict}; ${others.join(", ") || "nothing else to run"} ${colors.dim(`(${against}${duration(run.durationMs)})`)}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}
