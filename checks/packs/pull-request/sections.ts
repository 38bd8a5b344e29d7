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
} from "../../formats/body/index.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { exemptAuthors, unlessExempt } from "./shared.js";
import { askedIn, keyOf, promptOf, templateOf, wordsOf } from "./template.js";

const UNANSWERED_ITEM = /^\s*([-*+] \[ \]|\d+[.)]\s*$)/;
const PLACEHOLDER = /^(todo|tbd|tba|wip|xxx+|fixme|no response)?$/;
const NOTHING_TO_SAY = /^(none|n a)$/;
const CHOICE = /^\s*([-*+] (?!\[)|(yes|no)\s*$)/i;

export const prSections: BuiltinCheck = defineCheck({
  name: "pr-sections",
  summary:
    "Refuses a pull request whose body lacks a required section, or leaves one as the template had it.",
  why: "A template asks what reviewers need to know, and is easily sent back unanswered.",
  details: `The required sections are those of \`sections\`. Without that they are the headings of the template as the base branch has it. Left out are those that the heading or its prompt calls optional ("if applicable", "delete this section"), a title or thanks, and those that only group others. Bold lines are no headings. The template is \`pull_request_template.md\` in \`.github\`, the root or \`docs\`, or \`.gitlab/merge_request_templates/Default.md\`.

Headings match whatever their level, letter case, numbering and punctuation. A section is filled in once it has a line of the author's own: words, code, an image, an emoji or a ticked box. Deleting some of the template's bullets, or one of \`Yes\` and \`No\`, is an answer too. HTML comments, the template's lines, unticked boxes, a bare \`TODO\` and generated blocks do not count. \`None\` and \`N/A\` are answers.`,
  codes: {
    "pr-section-missing": {
      meaning: "The body has no heading for a required section.",
      cure: "Add the heading, and fill the section in.",
    },
    "pr-section-empty": { meaning: "A required section holds nothing of the author's.", cure: "Fill it in." },
    "pr-template-not-utf8": {
      meaning: "The base branch's template is not UTF-8 text.",
      cure: "Save it as UTF-8, and merge that.",
    },
    ...NO_PULL_REQUEST_CODES,
    ...BODY_LIMIT_CODES,
  },
  options: {
    sections: {
      key: "packs.pull-request.sections",
      type: "strings",
      description: "The headings that a body must have and fill in. By default those of the template.",
      stricter: "more",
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
    const inTemplate = new Map(headings(template.lines).map((heading) => [keyOf(heading.title), heading]));
    const subsections = new Set(
      present
        .filter(({ title }) => context.options.sections === undefined && inTemplate.has(keyOf(title)))
        .map(({ line }) => line),
    );
    const byKey = new Map<string, Heading[]>();
    for (const heading of present) {
      const key = keyOf(heading.title);
      if (!byKey.get(key)?.push(heading)) byKey.set(key, [heading]);
    }
    const findings = [...new Set(required)].flatMap(
      (title): Finding<"pr-section-missing" | "pr-section-empty">[] => {
        const found = byKey.get(keyOf(title)) ?? [];
        const asked = inTemplate.get(keyOf(title));
        const prompt = asked ? promptOf(template.lines, asked) : [];
        const answers = found.map((heading) => upTo(linesUnder(body.lines, heading), subsections));
        if (answers.some((lines) => lines.some(isOwn) || picksFrom(prompt, lines))) return [];
        if (found.length === 0) {
          const hint = `Add the heading "## ${title.replace(/^#+\s*/, "")}" to the body, and fill the section in.`;
          return [{ code: "pr-section-missing", message: `The body has no section "${title}".`, hint }];
        }
        const hint = "Write in it, or tick one of its boxes. If there is nothing to say, write: None";
        return [{ code: "pr-section-empty", message: `The section "${title}" is not filled in.`, hint }];
      },
    );
    return unlessExempt(context, findings);
  },
});

function upTo(lines: Line[], ends: ReadonlySet<Line>): Line[] {
  const end = lines.findIndex((line) => ends.has(line));
  return end < 0 ? lines : lines.slice(0, end);
}

/** Whether the author answered by deleting the choices that do not apply. */
function picksFrom(prompt: readonly Line[], answer: readonly Line[]): boolean {
  const choices = prompt.filter(({ prose }) => CHOICE.test(prose)).map(({ prose }) => wordsOf(prose));
  const left = new Set(answer.map(({ prose }) => wordsOf(prose)));
  const offered = choices.filter((words) => !PLACEHOLDER.test(words));
  return offered.some((words) => left.has(words)) && !offered.every((words) => left.has(words));
}

/** A line's words or, if it has none, its emoji. */
function gistOf(text: string): string {
  return wordsOf(text) || text.replace(/\P{Extended_Pictographic}/gu, "");
}

/** Tells whether a line of the body is an answer, and not something that was there already. */
function authorship(body: Body, template: Body): (line: Line) => boolean {
  const prose = proseOutsideAnchors(body);
  const given = new Set(template.lines.map((line) => gistOf(isCode(line) ? line.text : line.prose)));
  return (line) => {
    const outside = prose[line.number - 1];
    if (outside === undefined || line.kind === "heading" || line.kind === "fence-open") return false;
    const text = isCode(line) ? line.text : outside;
    const gist = gistOf(text);
    const isNew = NOTHING_TO_SAY.test(gist) || !given.has(gist);
    return isNew && !UNANSWERED_ITEM.test(text) && !PLACEHOLDER.test(gist);
  };
}
