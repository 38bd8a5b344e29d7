import { BODY_LIMIT_CODES } from "../../formats/body/index.js";
import { bodyHash, bodyMarker, bodyMarkers } from "../../formats/frozen-body.js";
import { type BuiltinCheck, defineCheck, type Finding, shortList } from "../../kit/index.js";
import { NO_PULL_REQUEST_CODES, withoutPullRequest } from "../shared/no-pull-request.js";
import { LOOKUP_CODES, livePullRequest, lookupFailed } from "./lookups.js";

const ACCEPT = "have a principal other than the author post the comment that the finding gives";

const CODES = {
  "body-changed": {
    meaning: "The body is not the one that was frozen, or that a principal last accepted.",
    cure: `Restore it from the forge's edit history, or ${ACCEPT}.`,
  },
  "body-not-frozen": {
    meaning: "No marker comment counts: it was never posted, or was edited or deleted.",
    cure: `Open pull requests with \`vinaya pr create\`. For this one, ${ACCEPT}.`,
  },
  ...LOOKUP_CODES,
  ...NO_PULL_REQUEST_CODES,
  ...BODY_LIMIT_CODES,
} as const;

type Fault = Finding<keyof typeof CODES>;

export const prBodyFrozen: BuiltinCheck = defineCheck({
  name: "pr-body-frozen",
  summary: "Refuses a pull request whose body was reworded after it was opened.",
  why: "Reviewers judge the work by what the body claims. If the claims can be rewritten to fit the work, the review proves little.",
  details: [
    "`vinaya pr create` posts the comment `<!-- aeg:body-hash:<sha256> -->`, and the body must keep that hash. The hash leaves out whatever lies between a pair of `VINAYA:` markers, such as the evidence block, and also ticks in checkboxes, line ends, spaces at the end of a line and repeated blank lines.",
    "The marker that counts is the newest from a principal who is not the author, or else the author's first. It must be its comment's first line. An edited comment proves nothing, and a later one by the author does not replace it.",
    "A pull request that was opened in another way has no marker and fails. Exempt bots with `skipWhen.author`.",
  ].join("\n\n"),
  codes: CODES,
  options: {
    freezeBody: {
      key: "pr.freezeBody",
      type: "boolean",
      default: false,
      description: "Switches on `pr-body-frozen`, and makes `vinaya pr create` post the hash of the body.",
    },
  },
  onlyWith: "freezeBody",
  env: ["PR_BODY", "PR_NUMBER"],
  usesForge: true,
  requiresOpenPr: true,

  async run(context): Promise<Fault[]> {
    const { forge, prNumber, stage } = context;
    if (prNumber === undefined) return withoutPullRequest(context);
    const pull = await livePullRequest(forge, prNumber);
    if ("code" in pull) return [pull];
    const [principals, comments] = await Promise.all([
      forge.principals(),
      forge.pullRequestComments(prNumber),
    ]);
    if (!principals.ok) return [lookupFailed("the principals from the default branch", principals.problem)];
    if (!comments.ok) return [lookupFailed(`the comments on pull request #${prNumber}`, comments.problem)];

    const author = pull.author?.toLowerCase();
    const others = principals.value.filter((login) => login !== author);
    const markers = bodyMarkers(comments.value);
    const by = (logins: readonly (string | undefined)[]) =>
      markers.filter(({ comment }) => comment.author && logins.includes(comment.author.toLowerCase()));
    const marker = by(others).findLast(({ comment }) => !comment.edited) ?? by([author])[0];
    const hash = await bodyHash((await context.body()) ?? pull.body);
    const unsent = stage === "write";

    const accept = acceptance(hash, others, principals.value.length > 0);
    if (marker === undefined || marker.comment.edited) {
      const cause =
        marker === undefined ? "has no comment that freezes its body" : "had its marker comment edited";
      const message = `Pull request #${prNumber} ${cause}, so nothing shows what the body first said.`;
      // An edit cannot break a freeze that is not there.
      const severity = unsent ? "warning" : "error";
      return [{ code: "body-not-frozen", severity, message, hint: `To go on, ${accept}` }];
    }
    if (marker.hash === hash) return [];
    const frozen = `the one that ${marker.comment.author} froze at ${marker.comment.createdAt}`;
    const keep = unsent ? "Say what is new in a comment instead" : "Restore it from the forge's edit history";
    const message = `The ${unsent ? "new " : ""}body is not ${frozen}.`;
    return [{ code: "body-changed", message, hint: `${keep}. Or ${accept}` }];
  },
});

/** The end of a hint. Its last words are the comment to post. */
function acceptance(hash: string, others: readonly string[], anyPrincipal: boolean): string {
  const comment = `accept this text and then try again. They post this, as a comment of its own: ${bodyMarker(hash)}`;
  if (others.length > 0) return `have a principal (${shortList(others)}) ${comment}`;
  const waive = anyPrincipal
    ? "add the label vinaya/waiver:pr-body-frozen yourself, since you are the only principal. Or "
    : "";
  return `${waive}list someone other than the author under principals on the default branch, and have them ${comment}`;
}
