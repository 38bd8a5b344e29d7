import {
  type Body,
  type Fence,
  fences,
  fields,
  isBlank,
  premiseBullets,
} from "../../../formats/body/index.js";
import type { BriefFinding } from "./manual.js";
import { section } from "./outline.js";

const URL_TAIL = /:\/\/[^\s)`]*/g;
const NAME_AND_NUMBER = /(?<![\w./@-])([\w./@-]+):\d+/g;
const EXTENSION = /\.[a-z][a-z\d]*$/i;
const HOST = /^[^/]*\.(?:com|net|org|io|dev|internal|local|localhost)$/i;

export function lineReferenceFaults(brief: Body): BriefFinding[] {
  const premise = new Set(premiseBullets(brief).map(({ line }) => line.number));
  return brief.lines
    .filter(({ number }) => !premise.has(number))
    .flatMap(({ prose, number }) =>
      [...prose.replace(URL_TAIL, " ").matchAll(NAME_AND_NUMBER)]
        .filter(([, name = ""]) => EXTENSION.test(name) && !HOST.test(name))
        .map(([reference]) => ({
          code: "brief-line-reference",
          message: `Line ${number} points at ${reference} by line number.`,
          hint: "Drop the line number, and name the function or quote the text instead.",
        })),
    );
}

const COMMAND = /^(?:export|bun|gh|git|grep|sed|cat|diff|vinaya)(?=\s|$)/;

export function commandOutputFaults(brief: Body): BriefFinding[] {
  return [5, 6].flatMap((number) => {
    const found = fences(section(brief, number));
    return found.flatMap((fence, index): BriefFinding[] => {
      const opening = firstLine(fence);
      const [program] = COMMAND.exec(opening) ?? [];
      if (program === undefined || /^git\s+worktree\s+add\b/.test(opening)) return [];
      const next = found[index + 1];
      if (next !== undefined && !COMMAND.test(firstLine(next))) return [];
      return [
        {
          code: "brief-command-output",
          message: `The \`${program}\` command in the fence at line ${fence.line.number}, in section ${number}, is not followed by its output.`,
          hint: "Run it and put what it prints in a fence right after it. If the output itself starts like a command, open that fence with the line `# output`.",
        },
      ];
    });
  });
}

function firstLine({ content }: Fence): string {
  return content.find((line) => !isBlank(line)) ?? "";
}

const GATES_AND_WRITES = [
  /(?<![\w-])check-(?!(?:in|out|up)s?(?![\w-]|\.\w))[a-z\d][\w-]*/,
  /\bgit push\b/,
  /\bgh (?:pr|issue) (?:create|new|edit|comment|close|reopen|merge|review|ready|revert|update-branch|delete|transfer|(?:un)?lock|(?:un)?pin)\b/,
  /\bgh api (?=[^`]{0,200}\b(?:pulls|issues)\b)[^`]{0,200}?(?:-X|--method)[ =]?(?:POST|PUT|PATCH|DELETE)\b/,
  /\bvinaya (?:(?:pr|issue) (?:create|edit)|issue brief|pr report --push)\b/,
];

export function defeatCaseFaults(brief: Body): BriefFinding[] {
  const surface = section(brief, 4)
    .map(({ prose }) => prose)
    .join(" ")
    .replace(/\s+/g, " ");
  const [named] = GATES_AND_WRITES.flatMap((pattern) => pattern.exec(surface)?.[0] ?? []);
  if (named === undefined || fields(section(brief, 6), "defeat cases").length > 0) return [];
  return [
    {
      code: "brief-defeat-cases",
      message: `Section 4 names \`${named}\`, but section 6 has no "Defeat cases:" line.`,
      hint: "Under the heading that starts with `6.`, add a line `Defeat cases: <inputs that might get past it>`.",
    },
  ];
}
