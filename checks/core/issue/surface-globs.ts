import { covers, parseSurface } from "../../formats/body/index.js";
import { type BuiltinCheck, defineCheck } from "../../kit/index.js";
import { ISSUE_BODY_CODES, issueBody, ON_ISSUES } from "./given.js";

export const issueSurfaceGlobs: BuiltinCheck = defineCheck({
  name: "issue-surface-globs",
  summary: "Refuses a task Issue whose Surface is malformed or lists a folder that holds no tracked file.",
  why: "The pull request is later held to the Surface. A misspelled folder would put all of the real work outside it.",
  details: `The Surface says where a task may make changes. It needs both lines, each a list with commas between:

\`\`\`markdown
## Surface
in: packages/money/**, apps/api/routes
out: packages/money/legacy
\`\`\`

| Entry | Covers |
|---|---|
| \`src\`, \`src/\`, \`src/*\`, \`src/**\` | Everything beneath that folder, at any depth. |
| \`packages/*/src\` | The same, with \`*\` standing for any one name. |
| \`*\` | Only the files at the root. |
| \`**\` | Every file. |

An entry that ends in a file extension is refused. \`.github\` is a folder, and so is \`packages/next.js/\` with its final slash.

Each \`in:\` entry must cover a tracked file, so for a folder that the task will create, list its parent. An \`out:\` entry may match nothing: write \`out: none\` to leave nothing out. An Issue with no Surface section passes.`,
  codes: {
    "issue-surface-invalid": {
      meaning: "The Surface lacks its `in:` or `out:` list, or has an entry that is not a folder.",
      cure: "Give both lines at least one folder, as a path from the root.",
    },
    "issue-surface-unmatched": {
      meaning: "An `in:` entry covers no tracked file.",
      cure: "Correct its spelling, or list the nearest folder above it that exists.",
    },
    ...ISSUE_BODY_CODES,
  },
  env: ["ISSUE_BODY"],
  ...ON_ISSUES,

  async run({ env, list }) {
    const surface = parseSurface(issueBody(env));
    if (surface === undefined) return [];
    if (!surface.ok) return [{ ...surface.problem, code: "issue-surface-invalid" as const }];
    const tracked = await list(["**"]);
    return [...new Set(surface.value.in)]
      .filter((entry) => !tracked.some((path) => covers(entry, path)))
      .map((entry) => ({
        code: "issue-surface-unmatched" as const,
        message: `The Surface entry \`${entry}\` covers no file that git tracks in this checkout.`,
        hint: "Correct its spelling and letter case. If the task creates the folder, list the nearest one above it that exists, or `**` for the root.",
      }));
  },
});
