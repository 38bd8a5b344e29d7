import { NO_PULL_REQUEST_CODES, withoutPullRequest } from "../../core/shared/no-pull-request.js";
import {
  BODY_LIMIT_CODES,
  type Body,
  type Heading,
  headings,
  isCode,
  type Line,
  linesUnder,
  parseBody,
  proseOutsideAnchors,
  wording,
} from "../../formats/body/index.js";
import { type BuiltinCheck, type Candidate, defineCheck, type Finding } from "../../kit/index.js";
import { exemptAuthors, unlessExempt } from "./shared.js";

/** The templates that a forge fills in unasked, best first. Their names may be in any letter case. */
const TEMPLATES = [
  /^\.github\/pull_request_template(\.md|\.txt)?$/i,
  /^pull_request_template(\.md|\.txt)?$/i,
  /^docs\/pull_request_template(\.md|\.txt)?$/i,
  /^\.gitlab\/merge_request_templates\/default\.md$/i,
];
const OPTIONAL = /\b(optional|if (any|applicable|appropriate|relevant|needed))\b/;
const UNANSWERED_ITEM = /^\s*([-*+] \[ \]|\d+[.)]\s*$)/;
const PLACEHOLDER = /^(todo|tbd|tba|wip|xxx+|fixme|no response)?$/;

export const prSections: BuiltinCheck = defineCheck({
  name: "pr-sections",
  summary:
    "Refuses a pull request whose body lacks a required section, or leaves one as the template had it.",
  why: "A template asks what reviewers need to know, and is easily sent back unanswered.",
  details: `The required sections are those of \`sections\`. Without that they are the headings of the repository's template, less those that say "optional" or "if applicable" and those that only group others. The template is \`pull_request_template.md\` in \`.github\`, the root or \`docs\`, or \`.gitlab/merge_request_templates/Default.md\`.

Headings match whatever their level, letter case, numbering and punctuation. A section is filled in once it has a line of the author's own: words, code, an image or a ticked box. HTML comments, the template's lines, unticked boxes, a bare \`TODO\` and generated blocks do not count. \`None\` and \`N/A\` are answers.`,
  codes: {
    "pr-section-missing": {
      meaning: "The body has no heading for a required section.",
      cure: "Add the heading, and fill the section in.",
    },
    "pr-section-empty": { meaning: "A required section holds nothing of the author's.", cure: "Fill it in." },
    ...NO_PULL_REQUEST_CODES,
    ...BODY_LIMIT_CODES,
  },
  options: {
    sections: {
      key: "packs.pull-request.sections",
      type: "strings",
      description: "The headings that a body must have and fill in. By default those of the template.",
    },
    exemptAuthors,
  },
  env: ["PR_BODY"],
  validates: "body",
  stages: ["ci"],
  async run(context) {
    const template = parseBody(await templateOf(context));
    const required = context.options.sections ?? askedIn(template);
    if (required.length === 0) return [];
    const text = (await context.body()) ?? ((await context.pullRequest()) && "");
    if (text === undefined) return withoutPullRequest(context);

    const body = parseBody(text);
    const present = headings(body.lines);
    const isOwn = authorship(body, template);
    const findings = required.flatMap((title): Finding<"pr-section-missing" | "pr-section-empty">[] => {
      const found = present.filter((heading) => keyOf(heading.title) === keyOf(title));
      if (found.some((heading) => linesUnder(body.lines, heading).some(isOwn))) return [];
      if (found.length === 0) {
        const hint = `Add the heading "## ${title.replace(/^#+\s*/, "")}" to the body, and fill the section in.`;
        return [{ code: "pr-section-missing", message: `The body has no section "${title}".`, hint }];
      }
      const hint = "Write in it, or tick one of its boxes. If there is nothing to say, write: None";
      return [{ code: "pr-section-empty", message: `The section "${title}" is not filled in.`, hint }];
    });
    return unlessExempt(context, findings);
  },
});

async function templateOf({ list, read }: Candidate): Promise<string> {
  const near = await list(["/*", "/.github/*", "/docs/*", "/.gitlab/merge_request_templates/*"]);
  const [path] = TEMPLATES.flatMap((name) => near.filter((one) => name.test(one)));
  return (path && (await read(path))) ?? "";
}

function askedIn({ lines }: Body): string[] {
  const all = headings(lines);
  const groupsOthers = (heading: Heading, at: number): boolean => (all[at + 1]?.level ?? 0) > heading.level;
  let optionalBelow = Infinity;
  return all.flatMap((heading, at) => {
    if (heading.level <= optionalBelow)
      optionalBelow = OPTIONAL.test(heading.title) ? heading.level : Infinity;
    const asked = optionalBelow === Infinity && !groupsOthers(heading, at) && keyOf(heading.title) !== "";
    return asked ? [heading.line.prose.replace(/^\s*#+|\s#+\s*$/g, "").trim()] : [];
  });
}

/** The words alone, without a leading number. */
function keyOf(text: string): string {
  return wordsOf(text).replace(/^\d+ /, "");
}

function wordsOf(text: string): string {
  return wording(text.normalize("NFC").replace(/[^\p{L}\p{N}]+/gu, " "));
}

/** Tells whether a line of the body is an answer, and not something that was there already. */
function authorship(body: Body, template: Body): (line: Line) => boolean {
  const prose = proseOutsideAnchors(body);
  const given = new Set(template.lines.map((line) => wordsOf(isCode(line) ? line.text : line.prose)));
  return (line) => {
    const outside = prose[line.number - 1];
    if (outside === undefined || line.kind === "heading" || line.kind === "fence-open") return false;
    const text = isCode(line) ? line.text : outside;
    const words = wordsOf(text);
    return !UNANSWERED_ITEM.test(text) && !given.has(words) && !PLACEHOLDER.test(words);
  };
}
