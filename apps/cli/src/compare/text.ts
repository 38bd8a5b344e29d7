// A comparison for a person: a table of the checks, their findings by class, and one line of totals.
import { counted, shortList } from "../../../../checks/kit/index.js";
import type { CheckResult } from "../gate/results.js";
import type { Colors } from "../output/print.js";
import { byCure, errorsFirst, renderFinding, stateOf } from "../output/terminal.js";
import { asTyped, indent, plain } from "../output/text.js";
import { DOUBTS } from "./doubts.js";
import { modifiedBy } from "./json.js";
import {
  CLASSES,
  type ComparedCheck,
  type ComparedFinding,
  type Comparison,
  type FindingClass,
  type Side,
} from "./types.js";
import { refusing } from "./verdict.js";

/** Findings shown for one check without `--verbose`. */
const MOST_SHOWN: Readonly<Record<FindingClass, number>> = {
  introduced: 20,
  inconclusive: 10,
  inherited: 5,
  fixed: 5,
};
const LAST_LINES = 20;

export function renderComparison(comparison: Comparison, colors: Colors, verbose = false): string {
  const { checks, notes, onlyNew } = comparison;
  const listed = checks.filter((check) => verbose || isNews(check));
  const blocks = [
    table(comparison, listed, colors),
    ...listed.map((check) => details(check, onlyNew, colors, verbose)),
    [...notes.map((note) => colors.dim(`note: ${asTyped(plain(note))}`)), totals(comparison, colors)].join(
      "\n",
    ),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

/** Built-in checks are many, so those with nothing to say are left out. */
function isNews({ branch, command, findings }: ComparedCheck): boolean {
  return (
    findings.length > 0 || branch === undefined || (command !== undefined && branch.status !== "skipped")
  );
}

function table({ branch, target }: Comparison, checks: readonly ComparedCheck[], colors: Colors): string {
  const title = ({ name, commit }: Side): string =>
    commit.startsWith(name) ? commit.slice(0, 8) : `${plain(name)} ${commit.slice(0, 8)}`;
  const rows = [
    ["check", title(branch), title(target), ...CLASSES],
    ...checks.map((check) => [
      check.name,
      check.branch ? state(check.branch) : "removed",
      targetState(check),
      ...CLASSES.map((kind) => String(ofClass(check.findings, kind).length || "-")),
    ]),
  ];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const [head = "", ...body] = rows.map((row) =>
    row
      .map((cell, column) => (column < 3 ? cell.padEnd(width(column)) : cell.padStart(width(column))))
      .join("  "),
  );
  return [colors.bold(head), ...body].join("\n");
}

function state(result: CheckResult): string {
  return stateOf({ ...result, cached: undefined });
}

function targetState({ target, control, reused }: ComparedCheck): string {
  const baseline = control ?? target;
  if (baseline === undefined) return "not run";
  const remarks = [control && "control", reused && "reused"].filter(Boolean).join(", ");
  return remarks === "" ? state(baseline) : `${state(baseline)} (${remarks})`;
}

function details(check: ComparedCheck, onlyNew: boolean, colors: Colors, verbose: boolean): string {
  const groups = CLASSES.flatMap((kind) => {
    const findings = errorsFirst(ofClass(check.findings, kind));
    if (findings.length === 0 || (kind === "inherited" && onlyNew && !verbose)) return [];
    const shown = verbose ? findings : findings.slice(0, MOST_SHOWN[kind]);
    const reason = findings[0]?.reason;
    const body = byCure(shown).map(({ finding, saysCure }) => {
      const printed = finding.code === "check-failed" ? asPrinted(finding) : finding;
      // What is gone needs no cure.
      return renderFinding(printed, colors, saysCure && finding.side === "branch");
    });
    if (shown.length < findings.length)
      body.push(`… and ${findings.length - shown.length} more; --verbose shows them all`);
    return [`${kind}${reason ? `: ${DOUBTS[reason]}` : ""}`, ...body.map((text) => indent(text, "  "))];
  });
  const modified = modifiedBy(check);
  if (modified.length > 0) groups.push(`modified, in its own checkout: ${plain(shortList(modified))}`);
  if (groups.length === 0) return "";

  const unjudged = [check.branch, check.control ?? check.target].find(
    (one) => one?.output && one.status !== "fail",
  );
  const output = plain(unjudged?.output ?? "")
    .trimEnd()
    .split("\n")
    .slice(-LAST_LINES)
    .join("\n");
  if (output !== "") groups.unshift(indent(output, colors.dim("│ ")));
  const mark = refusing(check, onlyNew).length > 0 ? colors.red("✗") : colors.yellow("!");
  return [`${mark} ${colors.bold(check.name)}`, ...groups.map((text) => indent(text, "  "))].join("\n");
}

/** A line of a command's output needs no code, and no place that it gives itself. */
function asPrinted({ code: _code, ...finding }: ComparedFinding): ComparedFinding {
  const { file, message } = finding;
  if (file === undefined || message.includes(file)) return { ...finding, file: undefined };
  const [position = "", column] = /^\d+:(\d+) /.exec(message) ?? [];
  return { ...finding, column: Number(column) || undefined, message: message.slice(position.length) };
}

function totals({ checks, onlyNew }: Comparison, colors: Colors): string {
  const refusals = checks.filter((check) => refusing(check, onlyNew).length > 0).length;
  const findings = checks.flatMap((check) => check.findings);
  const counts = CLASSES.map((kind) => `${ofClass(findings, kind).length} ${kind}`);
  const verdict = refusals > 0 ? colors.red(`refused by ${counted(refusals, "check")}`) : colors.green("ok");
  const onlyOld = refusals > 0 && checks.every((check) => refusing(check, true).length === 0);
  const found = counts.filter((count) => !count.startsWith("0 ")).join(", ") || "no findings";
  return `vinaya: ${verdict}; ${found}${onlyOld ? "; --only-new would let this pass" : ""}`;
}

function ofClass(findings: readonly ComparedFinding[], kind: FindingClass): ComparedFinding[] {
  return findings.filter((finding) => finding.class === kind);
}
