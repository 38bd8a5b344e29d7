import { counted, failure, type Outcome, ok } from "../kit/index.js";
import { anchored, type Body, fences, fields } from "./body/index.js";

interface Evidence {
  /** The full id of the commit that was judged. */
  head: string;
  /** The lines of `git diff --numstat <base>...<head>`. */
  numstat: readonly string[];
  checks: readonly { name: string; status: string }[];
}

/** The block that `vinaya pr report` puts in a body, markers included. */
export function formatEvidence({ head, numstat, checks }: Evidence): string {
  const fenced = (lines: readonly string[]): string[] => ["", "```", ...lines, "```"];
  return [
    "<!-- VINAYA:EVIDENCE:START -->",
    `Head: ${head}`,
    `Summary: ${summarise(numstat)}`,
    ...fenced(numstat),
    ...fenced(checks.map(({ name, status }) => `${name}: ${status}`)),
    "<!-- VINAYA:EVIDENCE:END -->",
  ].join("\n");
}

/** What a block says of the change. */
export interface StatedEvidence {
  head: string;
  summary?: string;
  numstat: string[];
}

/** `undefined` when the body has no block. Fails with `evidence-invalid`. */
export function parseEvidence(body: Body): Outcome<StatedEvidence> | undefined {
  const lines = anchored(body, "EVIDENCE");
  if (lines === undefined) return undefined;
  const head = fields(lines, "head")[0]?.value.toLowerCase();
  const [first] = fences(lines);
  if (head === undefined) return invalid("has no `Head:` line");
  if (!/^(?:[\da-f]{40}|[\da-f]{64})$/.test(head)) return invalid("has a `Head:` that is no full commit id");
  if (first === undefined) return invalid("has no fence that lists the changed files");
  const summary = fields(lines, "summary")[0]?.value;
  return ok({
    head,
    summary: summary && spaced(summary),
    numstat: first.content.map(spaced).filter(Boolean),
  });
}

/** Editors turn tabs into spaces and trim lines, so a block is compared with single spaces. */
export function spaced(line: string): string {
  return line.replace(/\s+/g, " ").trim();
}

function invalid(fault: string): Outcome<never> {
  return failure("evidence-invalid", `The evidence block ${fault}.`, "Let Vinaya write it again.");
}

/** Unlike git's own summary, it has every clause even when a count is zero. */
export function summarise(numstat: readonly string[]): string {
  const rows = numstat.map((line) => line.split("\t"));
  const text = rows.filter(([added]) => added !== "-");
  const total = (column: number): number => text.reduce((sum, row) => sum + Number(row[column]), 0);
  const binary = rows.length - text.length;
  return [
    `${counted(rows.length, "file")} changed`,
    `${counted(total(0), "insertion")}(+)`,
    `${counted(total(1), "deletion")}(-)`,
    ...(binary > 0 ? [`${binary} binary`] : []),
  ].join(", ");
}
