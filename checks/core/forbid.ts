import { isBinary } from "../formats/binary.js";
import { type Change, type Check, type CheckContext, cleanText, type Finding } from "../kit/index.js";
import { adviceFor } from "./shared/advice.js";

export interface ForbidOptions {
  pattern: string;
  hint?: string;
  /** The files to look at. One with no old side is new from its first line to its last. */
  changes: Change[];
}

/** Files read at once, which bounds the memory that a large change takes. */
const READ_TOGETHER = 500;

/** JavaScript has no inline flag, so the `(?i)` that other tools know is read here. */
export function forbiddenPattern(pattern: string): RegExp {
  return pattern.startsWith("(?i)") ? new RegExp(pattern.slice(4), "i") : new RegExp(pattern);
}

/** The work behind every `forbid` entry. It runs in the worker, where a runaway pattern can be stopped. */
export const forbid: Check = {
  name: "forbid",
  async run(context) {
    const { pattern, hint, changes } = context.options as unknown as ForbidOptions;
    const forbidden = forbiddenPattern(pattern);
    const hits: { change: Change; lines: number[] }[] = [];
    for (let at = 0; at < changes.length; at += READ_TOGETHER) {
      const some = changes.slice(at, at + READ_TOGETHER);
      const found = await Promise.all(
        some.map(async (change) => ({ change, lines: await matches(context, change, forbidden) })),
      );
      hits.push(...found.filter(({ lines }) => lines.length > 0));
    }
    if (hits.length === 0) return [];

    const added = await context.addedLines(hits.map(({ change }) => change));
    return hits.flatMap(({ change, lines }, at) => {
      const isAdded = new Set(added[at]);
      // The line itself is not shown: what a team forbids may be a secret.
      return lines
        .filter((line) => isAdded.has(line))
        .map(
          (line): Finding => ({
            code: "forbidden-line",
            message: `This line matches the forbidden pattern ${pattern}`,
            hint: hint ?? `Change or remove the line, and ${adviceFor(context).record}.`,
            file: change.path,
            line,
          }),
        );
    });
  },
};

async function matches(
  context: CheckContext<unknown>,
  { blob }: Change,
  forbidden: RegExp,
): Promise<number[]> {
  const bytes = blob === undefined ? undefined : await context.blob(blob);
  // Git's own test for a binary file.
  if (bytes === undefined || isBinary(bytes)) return [];
  const lines = cleanText(bytes).split("\n");
  return lines.flatMap((line, at) => (forbidden.test(line) ? [at + 1] : []));
}
