// Checks that only a job of their own runs, in a repository that has no such job.
import { cleanText } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { Policy, ResolvedCheck } from "../../policy/types.js";
import { readEditable } from "../tree-files.js";
import type { Workflows } from "../workflows/index.js";
import { isBodyCheck, REVIEW_GATE } from "../workflows/jobs.js";
import { fine, type Item, warning } from "./item.js";

const PIPELINE = /^(\.github\/workflows\/|\.gitlab).*\.ya?ml$/;
const TEMPLATE = /^((\.github|docs)\/)?pull_request_template\b|^\.gitlab\/merge_request_templates\//i;

/** What a pull request template says when the team counts on a check. */
const SIGNS: Readonly<Record<string, RegExp>> = {
  [REVIEW_GATE]: /VERDICT:/,
  "principal-test-plan-wait": /\[principal\]/i,
};

export function unrunItems(
  repo: Repo,
  policy: Policy,
  { jobs, onGitLab }: Pick<Workflows, "jobs" | "onGitLab">,
  paths: readonly string[],
): Item[] {
  const textOf = (path: string): string => {
    const text = readEditable(repo, path);
    return cleanText((text.ok && text.value) || "");
  };
  const pipelines = paths.filter((path) => PIPELINE.test(path)).map(textOf);
  const templates = paths.filter((path) => TEMPLATE.test(path));

  function reliance({ name, state }: ResolvedCheck): string | undefined {
    if (state !== "default") return "the config sets it up";
    const template = templates.find((path) => SIGNS[name]?.test(textOf(path)));
    return template === undefined ? undefined : `${template} counts on it`;
  }

  return policy.checks
    .filter((check) => (check.name === REVIEW_GATE ? check.ownWorkflow && !jobs.review : isBodyCheck(check)))
    .filter(
      (check) => !jobs.bodyChecks.includes(check) && !pipelines.some((text) => text.includes(check.name)),
    )
    .flatMap((check) => {
      const entry = check.name === REVIEW_GATE ? "review" : "body-checks";
      const list = new Set([...(onGitLab ? ["gitlab"] : []), ...policy.ci.workflows, entry]);
      const why = reliance(check);
      if (why !== undefined) {
        return warning(
          "check-no-workflow",
          `No CI job runs ${check.name}, so it holds no merge, though ${why}.`,
          `Set ci.workflows to [${[...list].join(", ")}] in the config, then run: vinaya upgrade`,
        );
      }
      const message = `No CI job runs ${check.name}. For one, add ${entry} to ci.workflows.`;
      return policy.principals.length > 0 ? fine("check-no-workflow", message) : [];
    });
}
