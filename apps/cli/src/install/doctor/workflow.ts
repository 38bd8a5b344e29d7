import type { Repo } from "../../git/repo.js";
import type { Policy } from "../../policy/types.js";
import { readMarked } from "../blocks.js";
import { saysTheSame } from "../file-digest.js";
import { wasEdited } from "../generated.js";
import { type Project, readProject } from "../project.js";
import { setupFault, WORKFLOW_PATH, wantsWorkflow, workflowBody } from "../workflow.js";
import type { Installation } from "./hooks.js";
import { error, fine, type Item, itemOf, warning } from "./item.js";

export function workflowItems(repo: Repo, policy: Policy, installation: Installation): Item[] {
  if (!wantsWorkflow(policy)) {
    return installation.managed?.blocks[WORKFLOW_PATH] === undefined
      ? [fine("workflow-off", "The config asks for no workflow.")]
      : [warning("workflow-drift", `The config no longer asks for ${WORKFLOW_PATH}.`, installation.rewrite)];
  }
  const project = readProject(repo.root);
  if (!project.ok) return [itemOf("error", project.problem)];
  const state = stateOfFile(repo, policy, project.value, installation);
  if (state.code === "workflow-own") return [state];

  const fault = setupFault(policy, project.value);
  const notOnPush = warning(
    "run-on-push-off",
    "ci.runOnPush is off, so a push to a pull request starts no run. Only an edit does, as by: vinaya pr report --push",
    "Set ci.runOnPush to true in the config, then run: vinaya upgrade",
  );
  return [state, ...(fault ? [itemOf("warning", fault)] : []), ...(policy.ci.runOnPush ? [] : [notOnPush])];
}

function stateOfFile(repo: Repo, policy: Policy, project: Project, { managed, rewrite }: Installation): Item {
  const file = readMarked(repo, WORKFLOW_PATH);
  if (!file.ok) return itemOf("error", file.problem);
  const { text, block } = file.value;
  if (text === undefined) return error("workflow-missing", `${WORKFLOW_PATH} does not exist.`, rewrite);
  if (block === undefined)
    return fine("workflow-own", `${WORKFLOW_PATH} has no markers, so it is yours to keep up.`);
  if (saysTheSame(WORKFLOW_PATH, block.body, workflowBody(policy, project)))
    return fine("workflow-current", `${WORKFLOW_PATH} is up to date.`);
  if (!wasEdited(WORKFLOW_PATH, block, managed?.blocks[WORKFLOW_PATH])) {
    return warning("workflow-drift", `${WORKFLOW_PATH} differs from what the config calls for.`, rewrite);
  }
  return warning(
    "workflow-edited",
    `${WORKFLOW_PATH} was edited between its markers.`,
    `To keep the edits, delete the two marker lines. To undo them, ${rewrite.replace("Run", "run")}`,
  );
}
