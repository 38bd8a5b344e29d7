import {
  anchored,
  type Body,
  closingReferences,
  fields,
  headings,
  wording,
} from "../../../formats/body/index.js";
import { missingClosingReference } from "../../shared/closing-reference.js";
import type { BriefFinding } from "./manual.js";
import { briefHeadings } from "./outline.js";

const SECTIONS = [
  { keyword: /surface map/, title: "4. Surface map", content: "the paths that the change touches" },
  {
    keyword: /doc(?:umentation)?[ -]update/,
    title: "Documentation update list",
    content: "the docs that must change, or None",
  },
  { keyword: /stop conditions/, title: "Stop conditions", content: "what should halt the work" },
];
const AUTONOMY = "do not stop to ask clarifying questions";
const HEADER = [
  { label: "For", content: "who does the work", anchor: undefined },
  { label: "Project", content: "project name", anchor: "PROJECT" },
] as const;

/** Whether a text has two or more of the four things that only a brief would have. */
export function looksLikeBrief(body: Body): boolean {
  return missingHallmarks(body).length <= 2;
}

export function missingHallmarks(brief: Body): BriefFinding[] {
  const titles = briefHeadings(brief).map(({ title }) => title);
  const findings = SECTIONS.filter(({ keyword }) => !titles.some((title) => keyword.test(title))).map(
    ({ title, content }): BriefFinding => ({
      code: "brief-section-missing",
      message: `The brief has no "${title.replace(/^\d\. /, "")}" section.`,
      hint: `Add the heading \`## ${title}\`, and under it ${content}.`,
    }),
  );
  const words = wording(brief.lines.map(({ plain, contentAt }) => plain.slice(contentAt)).join(" "));
  if (!words.includes(AUTONOMY)) {
    findings.push({
      code: "brief-autonomy",
      message: "The brief has no autonomy clause.",
      hint: `Add a sentence with the words "${AUTONOMY}", outside code.`,
    });
  }
  return findings;
}

export function tierFaults(brief: Body): BriefFinding[] {
  const region = anchored(brief, "TIER");
  const [tier] = fields(region ?? brief.lines, "tier");
  // A remark may follow the digit, but not the rest of a number or of a template's `0 / 1 / 3`.
  if (tier !== undefined && /^`?[013](?!\w|[.,]\d|\s*[/|]\s*\d)/.test(tier.value)) return [];
  const where = region === undefined ? "" : " between the TIER markers";
  return [
    {
      code: "brief-tier",
      message: tier ? `"${tier.value}" is not a valid Tier.` : `The brief has no Tier field${where}.`,
      hint: `Write \`Tier: 0\` (code only), \`Tier: 1\` (docs or specs too) or \`Tier: 3\` (highest impact) on a line of its own${where}.`,
    },
  ];
}

export function headerFaults(brief: Body): BriefFinding[] {
  const firstSection = headings(brief.lines).find(({ level }) => level === 2);
  const header = brief.lines.slice(0, firstSection && firstSection.line.number - 1);
  return HEADER.flatMap(({ label, content, anchor }) => {
    const region = anchor && anchored(brief, anchor);
    if (fields(region ?? header, label).some(({ value }) => value !== "")) return [];
    const where = region ? `between the ${anchor} markers` : "above the first `##` heading";
    return [
      {
        code: "brief-header",
        message: `The brief has no \`${label}:\` line with a value ${where}.`,
        hint: `Write \`${label}: <${content}>\` on a line of its own ${where}.`,
      },
    ];
  });
}

export function worktreeFaults(brief: Body): BriefFinding[] {
  if (brief.lines.some(({ text }) => /\bgit\s+worktree\s+add\b/.test(text))) return [];
  return [
    {
      code: "brief-worktree",
      message: "The brief has no `git worktree add` step.",
      hint: "Add the command that starts the work, in the form `git worktree add <folder> -b <branch> <base>`.",
    },
  ];
}

export function closesFaults(brief: Body, linked: number | undefined): BriefFinding[] {
  if (closingReferences(brief).length > 0) return [];
  return [{ code: "brief-closes", ...missingClosingReference(brief, "brief", linked) }];
}

/** Catches a slip in the Issue's number before the brief is posted there for good. */
export function wrongIssueFaults(brief: Body, issue: number): BriefFinding[] {
  const closed = closingReferences(brief);
  if (closed.length === 0 || closed.includes(issue)) return [];
  return [
    {
      code: "brief-closes",
      message: `The brief closes #${closed[0]}, and is to be frozen on Issue #${issue}.`,
      hint: `Write \`Closes #${issue}\` in the brief, or give the command the number ${closed[0]}.`,
    },
  ];
}
