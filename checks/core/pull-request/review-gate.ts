import { REVIEWS, type Review, verdictIn } from "../../formats/verdict.js";
import { type BuiltinCheck, type Comment, defineCheck, type Finding, shortList } from "../../kit/index.js";
import { NO_PULL_REQUEST_CODES, nothingJudged } from "../shared/no-pull-request.js";
import { labelWaiver } from "../shared/waiver.js";
import { LOOKUP_CODES, livePullRequest, lookupFailed } from "./lookups.js";

const WAIVER_LABEL = "vinaya/waiver:review";
const POST_ANEW = "Have a principal review the current head and post a new verdict.";

const CODES = {
  "review-missing": { meaning: "No principal has given this kind of verdict.", cure: POST_ANEW },
  "review-negative": {
    meaning: "The newest verdict is `REQUEST CHANGES` or `FAIL`.",
    cure: "Deal with what it found, then ask for a new one.",
  },
  "review-stale": { meaning: "The newest verdict is on another commit than the head.", cure: POST_ANEW },
  "review-unclear": {
    meaning: "The newest verdict was edited, or is not in the required form.",
    cure: "Have a principal post it again as a new comment.",
  },
  "review-no-principals": {
    meaning: "The config on the default branch names no principals, so no verdict can count.",
    cure: "List the reviewers' logins under `principals`, and merge that into the default branch.",
  },
  "review-waiver-untrusted": {
    meaning: `A warning: the label \`${WAIVER_LABEL}\` is there, but no principal is known to have added it.`,
    cure: "Ask a principal to remove the label and add it again.",
  },
  ...LOOKUP_CODES,
  ...NO_PULL_REQUEST_CODES,
} as const;

type Fault = Finding<keyof typeof CODES>;

export const reviewGate: BuiltinCheck = defineCheck({
  name: "review-gate",
  summary:
    "Refuses a merge until principals have given a clean code verdict and security verdict on the current head.",
  why: "An approval speaks for the commit that was read. Tying it to that commit keeps a later push from riding on it.",
  details: [
    "A verdict is a principal's comment in the pull request's conversation. Code review says `APPROVE` or `REQUEST CHANGES`, and security review says `PASS` or `FAIL`.",
    "```\nVERDICT: APPROVE\n\nJudged head: <full commit id>\n```",
    "Each of the two starts a line among the comment's first five, in any letter case and with or without emphasis. In a quote, a list, a heading or code it is no verdict. One comment may give both kinds.",
    "The newest verdict of each kind decides, and no older one stands in for it. It is unclear if it was edited, sits lower down, adds words to the verdict or shortens the commit id. A verdict in an unknown word, with a judged head, is unclear for both kinds.",
    `A principal can lift the gate with the label \`${WAIVER_LABEL}\`. No branch is exempt, and all facts come from the forge. To use the check, add \`review\` to \`ci.workflows\` and make its job a required check.`,
  ].join("\n\n"),
  codes: CODES,
  env: ["PR_NUMBER"],
  usesForge: true,
  scope: "full",
  timeoutMs: 30_000,
  requiresOpenPr: true,
  ownWorkflow: true,

  async run(context): Promise<Fault[]> {
    const { forge, prNumber } = context;
    if (prNumber === undefined) return nothingJudged(context, "review-gate");
    const pull = await livePullRequest(forge, prNumber);
    if ("code" in pull) return [pull];
    const [principals, comments] = await Promise.all([
      forge.principals(),
      forge.pullRequestComments(prNumber),
    ]);
    if (!principals.ok) return [lookupFailed("the principals from the default branch", principals.problem)];
    if (principals.value.length === 0) {
      const { meaning, cure } = CODES["review-no-principals"];
      return [{ code: "review-no-principals", message: meaning, hint: cure }];
    }

    const faults = comments.ok
      ? (["code", "security"] as const).flatMap((review) =>
          faultsOf(review, comments.value, principals.value, pull.headSha),
        )
      : [lookupFailed(`the comments on pull request #${prNumber}`, comments.problem)];
    if (faults.length === 0) return [];

    const waiver = await labelWaiver(forge, prNumber, WAIVER_LABEL);
    if (!waiver.ok) return [...faults, lookupFailed(`who added the label ${WAIVER_LABEL}`, waiver.problem)];
    if (waiver.value.state !== "untrusted") return waiver.value.state === "granted" ? [] : faults;
    const message = `The label ${WAIVER_LABEL} waives nothing: ${waiver.value.actor ?? "an unknown account"} added it, and is not a principal.`;
    const hint = CODES["review-waiver-untrusted"].cure;
    return [...faults, { code: "review-waiver-untrusted", severity: "warning", message, hint }];
  },
});

function faultsOf(review: Review, comments: readonly Comment[], principals: string[], head: string): Fault[] {
  const { clean, negative } = REVIEWS[review];
  const ask = `a principal (${shortList(principals)}) for a ${review} review. If it is clean, they post a new comment with the line \`VERDICT: ${clean}\` and below it \`Judged head: ${head}\`.`;
  const trusted = comments.filter(
    ({ author = "" }) => author !== "" && principals.includes(author.toLowerCase()),
  );
  const comment = trusted.findLast((one) => verdictIn(one, review) !== undefined);
  const verdict = comment && verdictIn(comment, review);
  if (comment === undefined || verdict === undefined) {
    const other = comments.findLast((one) => one.author && verdictIn(one, review))?.author;
    const ignored =
      other === undefined ? "" : ` The one by ${other}, who is not a principal, does not count.`;
    const message = `No principal has given a ${review} review verdict.${ignored}`;
    return [{ code: "review-missing", pending: true, message, hint: `Ask ${ask}` }];
  }
  const newest = `The newest ${review} review verdict, by ${comment.author} at ${comment.createdAt},`;
  if ("unclear" in verdict) {
    const message = `${newest} does not count, because ${verdict.unclear}.`;
    return [{ code: "review-unclear", message, hint: `Ask ${ask}` }];
  }
  if (!verdict.clean) {
    const hint = `Deal with what it found, then ask ${ask.replace(head, "<the head by then>")}`;
    return [{ code: "review-negative", message: `${newest} is ${negative}.`, hint }];
  }
  if (verdict.head === head) return [];
  const message = `${newest} judged ${verdict.head}, but the head is now ${head}.`;
  return [{ code: "review-stale", pending: true, message, hint: `Ask ${ask}` }];
}
