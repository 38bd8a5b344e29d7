// What every job of the GitLab pipeline starts from.
import { posix } from "node:path";
import { type Problem, pathArgument, shellWord } from "../../../../../../checks/kit/index.js";
import type { Policy } from "../../../policy/types.js";
import type { Project } from "../../project.js";
import { gateChecks, type Jobs } from "../jobs.js";
import { type Mapping, script } from "../render.js";
import { DEFAULT_NODE, EVENTS_FOLDER, installCommands, NO_SETUP, needsRuff, YARN_LINKER } from "../setup.js";

export const TEMPLATE = ".vinaya";
export const STAGE = "test";
/** Artifacts have to lie in the project's folder. Nothing is written here until the checks are over. */
export const REPORTS = "vinaya-reports";

/** GitLab runs all of a job's lines in one shell, where an `exit 0` in `ci.setup` would pass the job. */
const REFUSE_EXIT = `trap 'echo "ci.setup failed or called exit, so nothing was checked." >&2; exit 1' EXIT`;

export function jobTemplate(policy: Policy, project: Project): Mapping {
  return {
    stage: STAGE,
    image: `node:${project.nodeVersion ?? DEFAULT_NODE}`,
    inherit: { default: ["tags"] },
    needs: [],
    variables: { GIT_DEPTH: "0" },
    before_script: [...setupLines(policy, project), 'export PATH="$CI_PROJECT_DIR/node_modules/.bin:$PATH"'],
    after_script: policy.logs === false ? undefined : [keepEvents(policy.logs.folder)],
    artifacts: policy.logs === false ? undefined : { when: "always", paths: [`${REPORTS}/`] },
  };
}

function setupLines({ ci }: Policy, project: Project): string[] {
  if (ci.setup !== undefined) return [REFUSE_EXIT, script(ci.setup), "trap - EXIT", 'cd "$CI_PROJECT_DIR"'];
  if (!project.dependsOnVinaya)
    return [`echo ${shellWord(`${NO_SETUP.message} ${NO_SETUP.hint}`)}`, "exit 1"];
  return [
    ...installCommands(project),
    ...(project.packageManager === "yarn" ? [`export ${YARN_LINKER}`] : []),
  ];
}

/** A runner keeps `.git` from one job to the next, so the events there are moved and not copied. */
function keepEvents(folder: string | undefined): string {
  const from = shellWord(pathArgument(posix.normalize(`${folder ?? EVENTS_FOLDER}/`)));
  return script(
    `events="${REPORTS}/events/$CI_JOB_ID"`,
    `for file in ${from}*.ndjson; do`,
    `  if [ -f "$file" ]; then mkdir -p "$events" && ${folder === undefined ? "mv" : "cp"} "$file" "$events"; fi`,
    "done",
  );
}

/** On GitHub, actions install these. */
export function missingTools(policy: Policy, project: Project, jobs: Jobs): Problem[] {
  const checks = [...(jobs.checks ? gateChecks(policy) : []), ...jobs.bodyChecks];
  const needsBun =
    policy.ci.setup === undefined && project.dependsOnVinaya && project.packageManager === "bun";
  return [...(needsBun ? ["Bun"] : []), ...(needsRuff(policy, checks) ? ["Ruff"] : [])].map((tool) => ({
    code: "ci-tool-missing",
    message: `The GitLab jobs need ${tool}, which their Node image lacks.`,
    hint: `Set ci.setup in the config to commands that install ${tool} and Vinaya. Then run: vinaya upgrade`,
  }));
}
