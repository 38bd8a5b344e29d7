import { counted } from "../kit/index.js";

export interface Evidence {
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

/** Unlike git's own summary, it has every clause even when a count is zero. */
function summarise(numstat: readonly string[]): string {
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
