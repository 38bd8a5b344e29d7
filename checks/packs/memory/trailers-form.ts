// What is wrong with the way that a message writes its memory. No finding repeats a value, which may be private.
import { parseCommitMessage } from "../../formats/commit-message.js";
import {
  ENTRY_KEYS,
  type Entry,
  entryKey,
  isMemoryKey,
  type MessageParts,
  parseLink,
  pullRequestOf,
} from "../../formats/memory/entries.js";
import type { Finding } from "../../kit/index.js";

export const LINE_LIMITS = { warning: 100, error: 250 } as const;

export type FormCode =
  "empty-value" | "misplaced" | "bad-key" | "key-case" | "too-long" | "bad-link" | "hash-link" | "mermaid";

const KEY = `(?:${ENTRY_KEYS.join("|")})`;
const DRESSED_KEY = new RegExp(
  `^(?:(?:\\*\\*|__)(${KEY})(?::(?:\\*\\*|__)|(?:\\*\\*|__):)|X-(${KEY}|Memory):)`,
  "i",
);

export function formFindings(text: string, parts: MessageParts): Finding<FormCode>[] {
  const { lines, keyed, prose } = parts;
  const { trailers, lines: trimmed } = parseCommitMessage(text);
  const gap = trimmed.findLastIndex((line) => line.trim() === "");
  // The forge writes these, and puts its own text below the trailers.
  const isSquash = pullRequestOf(text) !== undefined;
  const isPlaced = ({ line }: Entry): boolean => isSquash || (gap !== -1 && line > gap);
  const trailerLines = new Set(trailers.map(({ line }) => line));
  return [
    ...keyed.flatMap((entry) => [...ofEntry(entry, parts), ...(isPlaced(entry) ? [] : [misplaced(entry)])]),
    ...prose.flatMap((line) => ofOtherLine(lines[line - 1] ?? "", line, trailerLines.has(line))),
  ];
}

function misplaced({ key, line }: Entry): Finding<FormCode> {
  return {
    code: "misplaced",
    message: `The ${key} on line ${line} is not in a last paragraph of its own, below the subject.`,
    hint: "Move it to the last paragraph, above any co-authors and with no blank line between. If it is prose, reword it so that the line starts otherwise.",
  };
}

function* ofEntry(entry: Entry, { lines }: MessageParts): Generator<Finding<FormCode>> {
  const { key, value, line, lastLine } = entry;
  const it = `The ${key} on line ${line}`;
  if (value === "")
    yield { code: "empty-value", message: `${it} is empty.`, hint: "Fill it in, or remove the line." };
  else if (!isMemoryKey(key)) yield* ofLink(entry, it);
  if (!lines[line - 1]?.startsWith(key)) {
    yield {
      code: "key-case",
      severity: "warning",
      message: `${it} is in other letter case.`,
      hint: `Write it as ${key}:`,
    };
  }
  for (let at = line; at <= lastLine; at++) {
    const { length } = [...(lines[at - 1] ?? "").trimEnd()];
    const severity = length > LINE_LIMITS.error ? "error" : "warning";
    if (length <= LINE_LIMITS[severity]) continue;
    yield {
      code: "too-long",
      severity,
      message: `Line ${at} has ${length} characters, which is over ${LINE_LIMITS[severity]}.`,
      hint: `Fold the ${key}: go on in a line that starts with a space.`,
    };
  }
}

function* ofLink({ key, value }: Entry, it: string): Generator<Finding<FormCode>> {
  const link = parseLink(value);
  if (link !== undefined && "pr" in link) return;
  if (link !== undefined && key === "Supersedes") {
    yield {
      code: "hash-link",
      severity: "warning",
      message: `${it} names a hash, which a squash or a rebase changes.`,
      hint: "If that commit came from a pull request, write: Supersedes: PR #<number>",
    };
    return;
  }
  const links = key === "Supersedes" ? "PR #12, MR !12 or a hash of 7 to 64 hex digits" : "PR #12 or MR !12";
  yield {
    code: "bad-link",
    message: link ? `${it} names a hash, and it takes only a pull request.` : `${it} is not one link.`,
    hint: `Give it ${links}, and nothing else. Each link has a line of its own.`,
  };
}

function ofOtherLine(text: string, line: number, isTrailer: boolean): Finding<FormCode>[] {
  if (/^\s*(?:`{3,}|~{3,})\s*mermaid\b/i.test(text)) {
    const hint = "Move it to the pull request, under ### Architecture in the Memory section.";
    return [
      {
        code: "mermaid",
        severity: "warning",
        message: `Line ${line} opens a diagram, which git cannot show.`,
        hint,
      },
    ];
  }
  const [dressed, bold, prefixed] = DRESSED_KEY.exec(text) ?? [];
  // Git allows a space before the colon. In prose, "Memory:" is more likely to be about megabytes.
  const spaced = isTrailer ? entryKey(/^(\w+)[ \t]+:/.exec(text)?.[1] ?? "") : undefined;
  if (!dressed && !spaced && !(isTrailer ? /^memory:/i : /^MEMORY:/).test(text)) return [];
  const meant = spaced ?? entryKey(bold ?? prefixed ?? "");
  return [
    {
      code: "bad-key",
      message: `Line ${line} starts with a key that recall does not read.`,
      hint: `Start it with a plain ${meant ? `${meant}:` : "Decision:, Learning: or Gotcha:"}`,
    },
  ];
}
