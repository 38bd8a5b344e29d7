import { NO_PULL_REQUEST_CODES, withoutPullRequest } from "../../core/shared/no-pull-request.js";
import { matchesAnyCase } from "../../formats/names.js";
import { globFault } from "../../kit/glob.js";
import { type BuiltinCheck, defineCheck, type Finding, shellWord } from "../../kit/index.js";
import { exemptAuthors, unlessExempt, withFlag } from "./shared.js";

export const prLabels: BuiltinCheck = defineCheck({
  name: "pr-labels",
  summary: "Refuses a pull request that lacks a required label.",
  why: "Release notes and routing go by labels, and nobody adds them after the merge.",
  details:
    'Each entry of `labels` must match one of the labels, in any letter case. An entry is a name or a glob, so `"{bug,feature}"` asks for one of the two, and `"area: *"` for any area. The check exists only when `labels` is set.',
  codes: {
    "pr-label-missing": {
      meaning: "No label matches an entry of `labels`.",
      cure: "Add one with `vinaya pr edit --label`.",
    },
    ...NO_PULL_REQUEST_CODES,
  },
  options: {
    labels: {
      key: "packs.pull-request.labels",
      type: "strings",
      description: "Names or globs, each of which a label must match.",
      fault: globFault,
      stricter: "more",
    },
    exemptAuthors,
  },
  onlyWith: "labels",
  validates: "body",
  stages: ["ci"],
  async run(context) {
    const pull = await context.pullRequest();
    if (pull === undefined) return withoutPullRequest(context);
    const unmet = context.options.labels?.filter(
      (wanted) => !pull.labels?.some((label) => matchesAnyCase([wanted], label)),
    );
    const findings = unmet?.map((wanted): Finding<"pr-label-missing"> => {
      const isGlob = /[*?{]/.test(wanted);
      return {
        code: "pr-label-missing",
        message: `The pull request has no label ${isGlob ? "that matches " : ""}"${wanted}".`,
        hint: `To add ${isGlob ? "one" : "it"}, ${withFlag(pull, `--label ${isGlob ? "'<label>'" : shellWord(wanted)}`)}`,
      };
    });
    return unlessExempt(context, findings ?? []);
  },
});
