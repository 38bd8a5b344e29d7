import { parseBody } from "../../formats/body/index.js";
import { hasName } from "../../formats/names.js";
import { type BuiltinCheck, defineCheck, type Forge, type Outcome, ok } from "../../kit/index.js";
import { DOC_CODES, WAIVER_LABEL } from "../docs/codes.js";
import { evaluateDocs } from "../docs/evaluate.js";
import type { Inquiry } from "../docs/inquiry.js";
import { type Waiver, waiverBy } from "../shared/waiver.js";

const OVERRIDE_LABEL = "vinaya/override:docs";

export const docCoveragePush: BuiltinCheck = defineCheck({
  name: "doc-coverage-push",
  summary: "Warns when the commits on a branch change code and leave the doc bound to it untouched.",
  why: "It shows what a push would leave undocumented without ever stopping work, which suits a team that is still writing its bindings.",
  details: `The rules are those of \`doc-coverage\`, applied to committed work alone. Every finding is a warning, and the check never fails a run.

Any one of these silences it, and none of them affects \`doc-coverage\`:

- \`OVERRIDE_DOCS=1\` in the environment;
- the label \`${OVERRIDE_LABEL}\`, whoever added it;
- \`[${OVERRIDE_LABEL}]\` in the body or the draft, outside code.

Labels come from the comma-separated \`PR_LABELS\`, with \`WAIVER_LABEL_ACTOR\` as the login that added \`${WAIVER_LABEL}\`. When \`PR_LABELS\` is unset, both are looked up on the pull request.`,
  codes: DOC_CODES,
  env: [
    "OVERRIDE_DOCS",
    "BASE_SHA",
    "VINAYA_PUSH_REFS",
    "PR_BODY",
    "PR_BODY_FILE",
    "PR_LABELS",
    "WAIVER_LABEL_ACTOR",
    "GITHUB_REPOSITORY",
  ],
  usesForge: "optional",
  validates: "body",
  advisory: true,
  needs: "push",
  async run(context) {
    const { env, forge } = context;
    const labels = env.PR_LABELS?.split(",").map((label) => label.trim());
    if (env.OVERRIDE_DOCS === "1" || hasName(labels ?? [], OVERRIDE_LABEL)) return [];
    if (context.head === undefined) return [];
    const findings = await evaluateDocs(context, {
      set: "committed",
      waiver: labels && (() => givenWaiver(forge, labels, env.WAIVER_LABEL_ACTOR)),
      silenced: async (inquiry) =>
        inquiry.texts.some(hasOverrideMark) ||
        (labels === undefined && (await hasOverrideLabel(forge, inquiry))),
    });
    return findings.map(({ pending: _, ...finding }) => ({ ...finding, severity: "warning" as const }));
  },
});

async function givenWaiver(forge: Forge, labels: string[], actor?: string): Promise<Outcome<Waiver>> {
  return hasName(labels, WAIVER_LABEL) ? waiverBy(forge, actor) : ok({ state: "absent" });
}

function hasOverrideMark(text: string): boolean {
  return parseBody(text).lines.some(({ plain }) => plain.includes(`[${OVERRIDE_LABEL}]`));
}

async function hasOverrideLabel(forge: Forge, inquiry: Inquiry): Promise<boolean> {
  if (inquiry.prNumber === undefined) return false;
  const pull = inquiry.answer(await forge.pullRequest(inquiry.prNumber));
  return hasName(pull?.labels ?? [], OVERRIDE_LABEL);
}
