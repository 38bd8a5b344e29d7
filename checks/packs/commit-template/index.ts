import type { Pack } from "../../kit/index.js";
import { commitTemplateCheck } from "./check.js";
import { conflicts } from "./conflicts.js";
import { guards } from "./guards.js";

export const commitTemplate: Pack = {
  name: "commit-template",
  summary: "Holds commit messages to a template of changes, impact, verification and limits.",
  details: `Switch it on with \`packs: { commit-template: true }\`, and run \`vinaya install\` for the \`commit-msg\` hook.

\`\`\`yaml
packs:
  commit-template:
    scopes: [api, billing, web]
    requiredCoAuthors: [codex]
\`\`\`

In the config, \`codex\` stands for \`Codex <codex@openai.com>\`, and \`claude\` for \`claude[bot] <209825114+claude[bot]@users.noreply.github.com>\`. A message spells its co-authors out.

[\`vinaya commit\`](../reviewed-commits.md) writes such a message from its parts, and reads \`approval\`, \`allowSnapshot\` and \`requireEvidence\`.

## Beside other packs

A policy that contradicts itself is refused with \`pack-conflict\` before any check runs.

| With | Settle it by |
|---|---|
| \`conventional-commit\` | Setting its rules \`body-max-line-length\` and \`footer-max-line-length\` to \`[0]\`. Its \`type-enum\` must allow all of \`types\`. |
| \`commit-discipline\` | Switching off the check \`commit-template\`, or both \`commit-body\` and \`commit-subject\`. |
| Its check \`ai-coauthor\` | Keeping the addresses of \`requiredCoAuthors\` out of \`aiCoauthorDomains\`, or switching that check off. |`,
  checks: [commitTemplateCheck],
  options: {
    allowSnapshot: {
      key: "packs.commit-template.allowSnapshot",
      type: "boolean",
      default: false,
      description: "Whether `vinaya commit --snapshot` may commit files on which a recorded run failed.",
      stricter: "lower",
    },
    requireEvidence: {
      key: "packs.commit-template.requireEvidence",
      type: "boolean",
      default: false,
      description: "Whether `vinaya commit` wants a recorded run for each pass that Verification reports.",
      stricter: "higher",
    },
  },
  conflicts,
  guards,
};
