// How a spec declares a test. The patterns are plain text, so none can take more than linear time.
import { literalPattern } from "../../kit/index.js";

export const DECLARATIONS: readonly string[] = [
  ...["it", "test", "describe", "context", "specify", "@test", "@Test"].map((word) => `${word} {quoted}`),
  ...["Scenario: {name}", "func {name}(", "def {name}("],
];

/** A search costs up to the name's length at each place in the file. */
export const MOST_NAME_LENGTH = 500;

const HOLE = /\{(quoted|name)\}/;
const GAP = "[ \\t]*";

export function declarationFault(pattern: string): string | undefined {
  const parts = pattern.split(HOLE);
  return parts.length === 3 && parts[0]?.trim()
    ? undefined
    : 'a keyword and then one {quoted} or {name}, such as "fn {name}("';
}

export function declares(text: string, name: string, patterns: readonly string[]): boolean {
  if (name.length > MOST_NAME_LENGTH) return false;
  return patterns.some((pattern) => new RegExp(sourceOf(pattern, literalPattern(name)), "m").test(text));
}

function sourceOf(pattern: string, name: string): string {
  const [before = "", hole, after = ""] = pattern.trim().split(HOLE);
  const spaced = (text: string): string => literalPattern(text).replace(/\s+/g, "[ \\t]+");
  // `submit("x")` declares nothing.
  const start = /^\w/.test(before) ? "(?<![\\w$])" : "";
  return hole === "quoted"
    ? `${start}${spaced(before.trimEnd())}${GAP}(?:\\(${GAP})?(["'\`])${name}\\1${spaced(after)}`
    : `${start}${spaced(before)}${name}${after === "" ? `${GAP}$` : spaced(after)}`;
}
