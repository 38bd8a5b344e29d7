// A run that a comment starts belongs to the default branch, so it cannot be the pull request's check itself.
import { posix } from "node:path";
import rerun from "../../../../../../config/templates/rerun-review.sh";
import { REVIEW_PATH } from "../paths.js";
import { renderYaml } from "../render.js";
import { REVIEW_TITLE } from "./own-checks.js";
import { RUNNER, TOKEN } from "./steps.js";

const NUMBER = "${{ github.event.issue.number }}";

/** An edit may take a verdict away, so the earlier text counts too. Emphasis may part the word from its colon. */
const HOLDS_VERDICT = ["comment.body", "changes.body.from"]
  .map((text) => `contains(github.event.${text}, 'VERDICT')`)
  .join(" || ");

export function verdictWorkflow(): string {
  const env = {
    ...TOKEN,
    GH_ENTERPRISE_TOKEN: TOKEN.GH_TOKEN,
    PR_NUMBER: NUMBER,
    WORKFLOW: posix.basename(REVIEW_PATH),
    // Two pull requests may have one head, and GitHub does not link a fork's runs to theirs.
    TITLE: REVIEW_TITLE + NUMBER,
  };
  return renderYaml(["Runs the review gate again when a verdict is written, edited or deleted."], {
    name: "Vinaya review verdict",
    on: { issue_comment: { types: ["created", "edited", "deleted"] } },
    permissions: {},
    jobs: {
      rerun: {
        name: "Run the review gate again",
        if: `github.event.issue.pull_request && github.event.issue.state == 'open' && (${HOLDS_VERDICT})`,
        "runs-on": RUNNER,
        permissions: { actions: "write", "pull-requests": "read" },
        // On the job: at the top, any other comment would take a waiting verdict's place.
        concurrency: { group: `vinaya-review-verdict-${NUMBER}`, "cancel-in-progress": false },
        steps: [{ name: "Re-run the newest run for the head", run: rerun, env }],
      },
    },
  });
}
