import { BODY_LIMIT_CODES, parseBody } from "../../formats/body/index.js";
import { parseEvidence, type StatedEvidence, spaced, summarise } from "../../formats/evidence.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { NO_PULL_REQUEST_CODES, withoutPullRequest } from "../shared/no-pull-request.js";
import { LOOKUP_CODES, livePullRequest } from "./lookups.js";

const REWRITE = "With the pull request's branch checked out, run `vinaya pr report --push`.";

const CODES = {
  "evidence-stale": {
    meaning: "The block describes another commit than the pull request's head.",
    cure: REWRITE,
  },
  "evidence-differs": {
    meaning: "The block's list of files, or its summary, is not what git gives.",
    cure: REWRITE,
  },
  "evidence-invalid": { meaning: "The block lacks a full `Head:` or its first fence.", cure: REWRITE },
  "evidence-unverifiable": {
    meaning: "The clone lacks the pull request's head or its base, so the block could not be compared.",
    cure: "Fetch both with their history. In CI, have the job clone at full depth.",
  },
  ...LOOKUP_CODES,
  ...NO_PULL_REQUEST_CODES,
  ...BODY_LIMIT_CODES,
} as const;

type Fault = Finding<keyof typeof CODES>;

export const evidenceFresh: BuiltinCheck = defineCheck({
  name: "evidence-fresh",
  summary: "Refuses an evidence block that does not describe the pull request's head.",
  why: "Reviewers take the block's word for what was changed and checked. After one more push it vouches for code that is no longer there.",
  details: [
    "The block is the one that `vinaya pr report` writes between the `EVIDENCE` markers. A body without one passes.",
    "`Head:` must be the head that the forge has, which in CI is not the commit that is checked out. The first fence must equal `git diff --numstat <base>...<head>`, and `Summary:`, if it is there, must add up to the same. Other people's commits on the base branch change neither. The second fence, with each check's status, is not verified.",
  ].join("\n\n"),
  codes: CODES,
  env: ["PR_BODY", "PR_NUMBER", "BASE_SHA"],
  usesForge: true,
  requiresOpenPr: true,

  async run(context): Promise<Fault[]> {
    const stated = parseEvidence(parseBody((await context.body()) ?? ""));
    if (stated === undefined) return [];
    const { prNumber, base } = context;
    if (prNumber === undefined) return withoutPullRequest(context);
    const report = `vinaya pr report --push ${prNumber}`;
    const hint = `With the pull request's head checked out, run: ${report}`;
    if (!stated.ok) return [{ code: "evidence-invalid", message: stated.problem.message, hint }];

    const pull = await livePullRequest(context.forge, prNumber);
    if ("code" in pull) return [pull];
    const { head } = stated.value;
    if (head !== pull.headSha) {
      const message = `The evidence block describes ${head}, but the pull request's head is ${pull.headSha}.`;
      return [{ code: "evidence-stale", message, hint }];
    }
    const fresh = await context.numstat(head);
    if (fresh === undefined) {
      const lacking = base === undefined ? "a base" : `the head ${head}, or its history back to ${base.name}`;
      const message = `The evidence block could not be verified, because this clone lacks ${lacking}.`;
      return [{ code: "evidence-unverifiable", message, hint: CODES["evidence-unverifiable"].cure }];
    }
    return differences(stated.value, fresh).map((message) => ({
      code: "evidence-differs",
      message,
      hint: `Fetch the base branch, and merge it if it has changed .gitattributes. ${hint}`,
    }));
  },
});

function differences({ numstat, summary }: StatedEvidence, fresh: readonly string[]): string[] {
  const rows = fresh.map(spaced);
  const at = (rows.length > numstat.length ? rows : numstat).findIndex(
    (_, row) => rows[row] !== numstat[row],
  );
  const quoted = (row?: string): string => (row === undefined ? "nothing" : `"${row}"`);
  if (at !== -1) {
    return [
      `Row ${at + 1} of the evidence block's files has ${quoted(numstat[at])} where git has ${quoted(rows[at])}.`,
    ];
  }
  const total = summarise(fresh);
  return summary === undefined || summary === total
    ? []
    : [`The evidence block's summary says ${quoted(summary)}, but its files add up to ${quoted(total)}.`];
}
