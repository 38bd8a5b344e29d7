import { join } from "node:path";
import { DOC_OWNERS_PATH } from "../../../../checks/formats/doc-owners.js";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import docOwners from "../../../../config/templates/doc-owners.tpl";
import type { Repo } from "../git/repo.js";
import { neededHooks } from "../policy/hooks.js";
import type { Policy } from "../policy/types.js";
import { type Change, joinPlans, type Plan } from "./changes.js";
import { type ConfigDraft, configChanges, editConfig, openConfig, type Setting } from "./config-file.js";
import { type Detected, detectTools } from "./detect/index.js";
import { declaredNotes, undeclaredNotes } from "./detect/render.js";
import { fileDigest, isUnedited } from "./file-digest.js";
import { hookNotes, idleCheckNotes } from "./first-notes.js";
import { planGenerated } from "./generated.js";
import { planArming } from "./hook-manager.js";
import { advisorySetting } from "./look-back/offer.js";
import type { PastRefusals } from "./look-back/types.js";
import { type Managed, nothingManaged, readManaged, recordChanges } from "./managed.js";
import { addPrepareScript, lacksPrepareScript } from "./prepare-script.js";
import { MANIFEST_PATH, type Project, readProject } from "./project.js";
import { readEditable, textDigest } from "./tree-files.js";
import { setupFault } from "./workflows/index.js";
import { CHECKS_PATH } from "./workflows/paths.js";

export const BRANCH_GUARD = "main-branch-refusal";

const NOT_ON_PUSH =
  "The CI job will not run when commits are pushed to a pull request. For that, set ci.runOnPush: true in the config and run: vinaya upgrade";

/** What `init` finds before it asks anything. */
export interface Survey {
  managed?: Managed;
  /** What to add to in place of `managed`, for a command that has more to record. */
  record?: Managed;
  project: Project;
  config: ConfigDraft;
  tools: Detected;
  declares: boolean;
  /** The shims, unless they are not wanted. */
  arming: Change[];
}

export interface Choices {
  trunk: boolean;
  prepare: boolean;
  hygiene?: boolean;
  /** The rules that start as advisory. */
  advisory?: readonly PastRefusals[];
}

export interface InitPlan extends Plan {
  policy: Policy;
  config: ConfigDraft;
  /** The changes to files that belong in a commit. */
  tracked: Change[];
}

/** Without `declares`, the tools that are found are only mentioned. */
export async function survey(repo: Repo, install: boolean, declares = true): Promise<Outcome<Survey>> {
  const managed = readManaged(repo);
  if (!managed.ok) return managed;
  const project = readProject(repo.root);
  if (!project.ok) return project;
  const tools = await detectTools(repo, project.value);
  const config = await openConfig(repo, project.value, declares ? tools : undefined);
  if (!config.ok) return config;
  const arming = install ? await planArming(repo, neededHooks(config.value.policy)) : ok([]);
  if (!arming.ok) return arming;
  return ok({
    managed: managed.value,
    project: project.value,
    config: config.value,
    tools,
    declares,
    arming: arming.value,
  });
}

export function guardsBranch(policy: Policy): boolean {
  return policy.checks.some(({ name }) => name === BRANCH_GUARD);
}

export function hasHygiene(policy: Policy): boolean {
  return policy.packs.includes("hygiene");
}

/** What the choices set in the config, unless the policy already says it. */
function settingsFor(policy: Policy, { trunk, hygiene, advisory = [] }: Choices): Setting[] {
  return [
    { keys: ["checks", BRANCH_GUARD], value: false, needed: trunk && guardsBranch(policy) },
    { keys: ["audits", "directPush"], value: false, needed: trunk && policy.audits.directPush },
    { keys: ["packs", "hygiene"], value: true, needed: hygiene && !hasHygiene(policy) },
    ...advisory.map((rule) => ({ ...advisorySetting(rule), needed: true })),
  ].filter(({ needed }) => needed);
}

export async function planInit(repo: Repo, found: Survey, choices: Choices): Promise<Outcome<InitPlan>> {
  const { project } = found;
  const record = structuredClone(found.record ?? found.managed ?? nothingManaged());

  const settings = settingsFor(found.config.policy, choices);
  let { config } = found;
  for (const { keys, value, comment } of settings) {
    const edited = editConfig(config, keys, value, comment);
    if (!edited.ok) return edited;
    config = edited.value;
  }
  const said = settings.map(({ keys, value }) => `${keys.join(".").replace(/^checks\./, "")}: ${value}`);
  const changes = configChanges(repo, config, said.length > 0 ? `with ${said.join(", ")}` : undefined);
  const isOurs =
    config.original === undefined || isUnedited(config.path, config.original, record.files[config.path]);
  if (isOurs) record.files[config.path] = fileDigest(config.path, config.text);
  else record.edits.push(...config.edits);

  const owners = readEditable(repo, DOC_OWNERS_PATH);
  if (!owners.ok) return owners;
  if (owners.value === undefined) {
    changes.push({ kind: "create", path: join(repo.root, DOC_OWNERS_PATH), content: docOwners });
    record.files[DOC_OWNERS_PATH] = textDigest(docOwners);
  }

  if (choices.prepare && lacksPrepareScript(project)) {
    const manifest = readEditable(repo, MANIFEST_PATH);
    const edit = manifest.ok ? addPrepareScript(manifest.value ?? "", project) : manifest;
    if (!edit.ok) return edit;
    const { text: content, ...piece } = edit.value;
    const why = "a prepare script switches the hooks on in fresh clones";
    changes.push({ kind: "update", path: join(repo.root, MANIFEST_PATH), content, why });
    record.edits = [
      ...record.edits.filter(({ path }) => path !== MANIFEST_PATH),
      { path: MANIFEST_PATH, ...piece },
    ];
  }

  const generated = await planGenerated(repo, config.policy, project, record.blocks);
  if (!generated.ok) return generated;
  changes.push(...generated.value.changes);
  // The record goes first, so that `eject` can undo a run that was cut short.
  const tracked = [
    ...recordChanges(repo, found.managed, { ...record, blocks: generated.value.blocks }, changes),
    ...changes,
  ];
  const fault = setupFault(config.policy, project);
  const isFirstRun = found.managed === undefined;
  const installsItself = project.dependsOnVinaya && (choices.prepare || !lacksPrepareScript(project));
  const plan = joinPlans(
    {
      notes:
        config.original === undefined && found.declares
          ? declaredNotes(found.tools)
          : undeclaredNotes(found.tools, config.policy),
    },
    { notes: isFirstRun ? await idleCheckNotes(repo, config.policy) : [] },
    { notes: isFirstRun && found.declares ? await hookNotes(repo, installsItself) : [] },
    { changes: tracked, notes: generated.value.notes },
    {
      changes: [],
      notes: CHECKS_PATH in generated.value.blocks && !config.policy.ci.runOnPush ? [NOT_ON_PUSH] : [],
    },
    { changes: found.arming, notes: fault ? [`${fault.message} ${fault.hint}`] : [] },
  );
  return ok({ ...plan, tracked, policy: config.policy, config });
}
