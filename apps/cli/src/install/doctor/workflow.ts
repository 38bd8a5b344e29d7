import type { Repo } from "../../git/repo.js";
import type { Policy } from "../../policy/types.js";
import { readMarked } from "../blocks.js";
import { saysTheSame } from "../file-digest.js";
import { wasEdited } from "../generated.js";
import { readProject } from "../project.js";
import { originIsGitLab, setupFault, workflowsFor } from "../workflows/index.js";
import { CHECKS_PATH, isWorkflowPath } from "../workflows/paths.js";
import type { Installation } from "./hooks.js";
import { error, fine, type Item, itemOf, warning } from "./item.js";
import { unrunItems } from "./unrun.js";

const NOT_ON_PUSH = warning(
  "run-on-push-off",
  "ci.runOnPush is off, so a push to a pull request starts no run. Only an edit does, as by: vinaya pr report --push",
  "Set ci.runOnPush to true in the config, then run: vinaya upgrade",
);
const OTHER_FORGE = warning(
  "workflow-other-forge",
  "The workflows are for GitHub, and origin is on GitLab, which does not run them.",
  "Set ci.workflows to [gitlab] in the config, or to [checks, audits] if this is meant. Then run: vinaya upgrade",
);

export function workflowItems(
  repo: Repo,
  policy: Policy,
  installation: Installation,
  paths: readonly string[],
): Item[] {
  const project = readProject(repo.root);
  if (!project.ok) return [itemOf("error", project.problem)];
  const recorded = installation.managed?.blocks ?? {};
  const { files, jobs, onGitLab, errors, warnings } = workflowsFor(repo, policy, project.value, recorded);

  const states = new Map([...files].map(([path, body]) => [path, stateOf(repo, path, body, installation)]));
  const ours = [...states].filter(([, { code }]) => code !== "workflow-own").map(([path]) => path);
  const unwanted = Object.keys(recorded)
    .filter((path) => isWorkflowPath(path) && !files.has(path))
    .map((path) => warning("workflow-drift", `The config no longer asks for ${path}.`, installation.rewrite));
  const setup = ours.length > 0 ? setupFault(policy, project.value) : undefined;
  // Before `init` there is no job to start, and the config that it writes has `runOnPush` on.
  const hasChecksJob = installation.managed !== undefined && ours.includes(CHECKS_PATH);
  return [
    ...states.values(),
    ...unwanted,
    ...(files.size + unwanted.length === 0 ? [fine("workflow-off", "The config asks for no workflow.")] : []),
    ...errors.map((problem) => itemOf("error", problem)),
    ...warnings.concat(setup ?? []).map((problem) => itemOf("warning", problem)),
    ...(hasChecksJob && !policy.ci.runOnPush ? [NOT_ON_PUSH] : []),
    ...(!policy.ci.workflowsSet && !onGitLab && originIsGitLab(repo) ? [OTHER_FORGE] : []),
    ...unrunItems(repo, policy, { jobs, onGitLab }, paths),
  ];
}

function stateOf(repo: Repo, path: string, body: string, { managed, rewrite }: Installation): Item {
  const file = readMarked(repo, path);
  if (!file.ok) return itemOf("error", file.problem);
  const { text, block } = file.value;
  if (text === undefined) return error("workflow-missing", `${path} does not exist.`, rewrite);
  if (block === undefined) return fine("workflow-own", `${path} has no markers, so it is yours to keep up.`);
  if (saysTheSame(path, block.body, body)) return fine("workflow-current", `${path} is up to date.`);
  if (!wasEdited(path, block, managed?.blocks[path])) {
    return warning("workflow-drift", `${path} differs from what the config calls for.`, rewrite);
  }
  return warning(
    "workflow-edited",
    `${path} was edited between its markers.`,
    `To keep the edits, delete the two marker lines. To undo them, ${rewrite.replace("Run", "run")}`,
  );
}
