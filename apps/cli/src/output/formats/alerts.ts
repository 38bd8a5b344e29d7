import { isAbsolute, posix, relative, sep } from "node:path";
import type { WireFinding } from "../../gate/results.js";
import { digest } from "../../system/digest.js";
import { shortened } from "../summary.js";
import { type Case, counter } from "./cases.js";

/** Where findings are placed. */
interface Ground {
  root: string;
  /** The file that stands in for a finding that has none. */
  anchor: string;
}

/** A finding as code scanners list them: always with a place, and known again in the next run. */
export interface Alert {
  of: Case;
  code?: string;
  rule: string;
  refuses: boolean;
  text: string;
  path: string;
  line: number;
  column?: number;
  fingerprint: string;
}

const MOST_MESSAGE = 1500;
const MOST_OUTPUT = 2500;
/** Counts, times, line numbers and commit ids, which change while the fault stays the same. */
const PASSING_DETAIL = /\b(?:\d+|[\da-f]{7,64})\b/g;

/** Those that refuse come first. The order, and so a fingerprint, owes nothing to the order of printing. */
export function alertsOf(cases: readonly Case[], ground: Ground): Alert[] {
  const nth = counter();
  const alerts = cases.flatMap((of) =>
    of.errors.toSorted(byPlace).map((finding): Alert => {
      const { code, file, message, severity } = finding;
      const own = file ? inRepository(file, ground.root) : undefined;
      const kind = digest([of.name, code, own, message.replace(PASSING_DETAIL, "0")]);
      return {
        of,
        code,
        rule: shortened(code ? `${of.name}/${code}` : of.name, 255, "…"),
        refuses: of.refuses && severity === "error",
        text: textOf(finding, of, own === undefined),
        path: own ?? ground.anchor,
        line: Math.min((own && finding.line) || 1, 2 ** 31 - 1),
        column: own && finding.line ? finding.column : undefined,
        fingerprint: `${kind}:${nth(kind)}`,
      };
    }),
  );
  return alerts.sort((a, b) => Number(b.refuses) - Number(a.refuses));
}

function byPlace(a: WireFinding, b: WireFinding): number {
  const order = (x = "", y = ""): number => Number(x > y) - Number(x < y);
  return order(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || order(a.message, b.message);
}

/** Tools print `./a` and absolute paths too. */
function inRepository(file: string, root: string): string | undefined {
  const local = isAbsolute(file) ? relative(root, file) : file;
  const path = posix.normalize(local.replaceAll(sep, "/")).replace(/\/$/, "");
  return isAbsolute(local) || /^\.\.?(\/|$)/.test(path) ? undefined : path;
}

function textOf(finding: WireFinding, { output = "" }: Case, anchored: boolean): string {
  const { code = "", file, message, agent_recovery_prompt: hint } = finding;
  // The runner's own findings only point at what the command printed.
  const printed = /^check-(failed|crashed|timeout)$/.test(code) ? output.trim() : "";
  return [
    shortened(anchored && file ? `${file}: ${message}` : message, MOST_MESSAGE),
    `Fix: ${shortened(hint, MOST_MESSAGE)}`,
    ...(printed ? [`Output:\n${shortened(printed, MOST_OUTPUT)}`] : []),
  ].join("\n");
}
