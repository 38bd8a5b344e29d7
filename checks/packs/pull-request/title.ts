import { NO_PULL_REQUEST_CODES, withoutPullRequest } from "../../core/shared/no-pull-request.js";
import { CONVENTIONAL_TYPES, parseConventionalHeader } from "../../formats/conventional.js";
import { oddSpaceNote } from "../../formats/odd-space.js";
import { type BuiltinCheck, defineCheck } from "../../kit/index.js";
import { exemptAuthors, patternFault, unlessExempt, withFlag } from "./shared.js";

/** GitLab keeps the draft state in the title. */
const DRAFT_MARK = /^(draft:|\[draft\]|\(draft\))\s*/i;

export const prTitle: BuiltinCheck = defineCheck({
  name: "pr-title",
  summary: "Refuses a pull request whose title is not in the team's form.",
  why: "A squash merge makes the title the commit's subject, and release tools read that.",
  details:
    'The form is that of Conventional Commits, `type(scope)!: subject`, where the scope and the `!` are optional. `titlePattern` replaces it. A leading `Draft:` is passed over, and so is the title `Revert "…"` that a forge writes.',
  codes: {
    "pr-title-form": {
      meaning: "The title is not in the form.",
      cure: "Rewrite it with `vinaya pr edit --title`.",
    },
    ...NO_PULL_REQUEST_CODES,
  },
  options: {
    types: {
      key: "packs.pull-request.titleTypes",
      type: "strings",
      default: CONVENTIONAL_TYPES,
      description: "The types that a title may start with.",
      stricter: "fewer",
    },
    pattern: {
      key: "packs.pull-request.titlePattern",
      type: "string",
      description: "A regular expression that the title must match, in place of the conventional form.",
      fault: patternFault,
    },
    exemptAuthors,
  },
  validates: "body",
  stages: ["ci"],
  async run(context) {
    const pull = await context.pullRequest();
    if (pull === undefined) return withoutPullRequest(context);
    const title = pull.title?.trim().replace(DRAFT_MARK, "") ?? "";
    const fault = !title || /^Revert ".+"$/.test(title) ? undefined : faultOf(title, context.options);
    if (fault === undefined) return [];
    const hint = `Reword it, and ${withFlag(pull, "--title '<the new title>'")}`;
    return unlessExempt(context, [
      {
        code: "pr-title-form",
        message: `The title "${title}" ${fault}.${parseConventionalHeader(title) ? "" : oddSpaceNote(title)}`,
        hint,
      },
    ]);
  },
});

function faultOf(
  title: string,
  { types, pattern }: { types: readonly string[]; pattern?: string },
): string | undefined {
  if (pattern !== undefined) return new RegExp(pattern).test(title) ? undefined : `does not match ${pattern}`;
  const type = parseConventionalHeader(title)?.type;
  if (type === undefined)
    return `is not of the form "type(scope): subject", with a type from ${types.join(", ")}`;
  if (types.includes(type)) return undefined;
  const meant = types.find((known) => known.toLowerCase() === type.toLowerCase());
  return meant
    ? `must spell its type "${meant}"`
    : `has the type "${type}", which is none of ${types.join(", ")}`;
}
