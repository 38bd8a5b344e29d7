import type { Pack } from "../../kit/index.js";
import { prBranchName } from "./branch-name.js";
import { prCompanions } from "./companions.js";
import { prLabels } from "./labels.js";
import { prSections } from "./sections.js";
import { prSize } from "./size.js";
import { prTitle } from "./title.js";

export const pullRequest: Pack = {
  name: "pull-request",
  summary: "Rules for the title, text, size, labels and branch of a pull request.",
  details: `The checks run in \`vinaya pr create\` and \`pr edit\`, before anything is sent, and again in CI. They leave the pull requests of dependency bots alone. \`pull-request: true\` checks the title, the template's sections and the size; the other three come with their options.

\`\`\`yaml
packs:
  pull-request:
    sections: [Why, How it was tested]
    maxLines: 600
    labels: ["{bug,feature,chore}"]
    branchPattern: ^(feat|fix|chore)/[a-z0-9-]+$
    companions:
      db/schema.sql: db/migrations/
checks:
  pr-size: { advisory: true }
  pr-title: false
\`\`\`

Set \`ci.runOnPush\`, so that a new commit or label starts a run.`,
  checks: [prTitle, prSections, prSize, prLabels, prBranchName, prCompanions],
};
