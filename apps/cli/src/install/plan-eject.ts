import { join } from "node:path";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { AGENTS } from "../agent/paths.js";
import { divertedHooksFolder, indexModes } from "../git/checkout.js";
import { readCommit } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { openTree } from "../git/tree.js";
import { MANAGED_PATH } from "../policy/hooks.js";
import { GIT_HOOKS } from "../policy/stages.js";
import { statIfExists } from "../system/files.js";
import { planAgentRemoval } from "./agents/plan-uninstall.js";
import { type Change, emptiedFolders, fromRoot, joinPlans, type Plan } from "./changes.js";
import { undoConfigEdit } from "./config-file.js";
import { isUnedited } from "./file-digest.js";
import { retireBlock } from "./generated.js";
import { callerOf } from "./hook-manager.js";
import { scriptPath } from "./hook-scripts.js";
import { type RecordedEdit, readManaged } from "./managed.js";
import { MANAGER_CONFIGS, managersInUse } from "./migrate/in-use.js";
import { undoManifestEdit } from "./migrate/install-scripts.js";
import { planHandBack } from "./migrate/takeover.js";
import { MANIFEST_PATH } from "./project.js";
import { planUnshim } from "./shims.js";
import { readEditable } from "./tree-files.js";

type Text = Outcome<string | undefined>;

export async function planEject(repo: Repo): Promise<Outcome<Plan>> {
  const read = readManaged(repo);
  if (!read.ok) return read;
  const agents = planAgentRemoval(repo, AGENTS);
  if (!agents.ok) return agents;
  const inUse = await managersInUse(repo);
  const retired = (read.value?.replaces ?? []).filter(
    (tool) => tool in MANAGER_CONFIGS && !inUse.includes(tool),
  );
  const handBack = planHandBack(repo, planUnshim(repo), retired);
  if (read.value === undefined)
    return ok(joinPlans(handBack, await withTidying(repo, agents.value, agents.value.folders)));
  const { files, blocks, edits, folders } = read.value;

  // `agent install` may have edited the config too, so what init did is undone on top of that undoing.
  const textAt = (path: string): Text => {
    const change = agents.value.changes.find((each) => each.path === join(repo.root, path));
    return change ? ok("content" in change ? change.content : undefined) : readEditable(repo, path);
  };
  const parts = [
    ...Object.entries(blocks).map(([path, digest]) => retireBlock(repo, path, digest)),
    ...Object.entries(files).map(([path, digest]) => retireFile(repo, path, textAt(path), digest)),
    ...[...new Set(edits.map(({ path }) => path))].map((path) =>
      undoEdits(repo, path, textAt(path), edits, retired),
    ),
  ];
  const refused = parts.find((part) => !part.ok);
  if (refused !== undefined) return refused;
  const own = joinPlans(...parts.map((part) => (part.ok ? part.value : {})), {
    changes: [{ kind: "remove", path: join(repo.root, MANAGED_PATH) }],
  });
  const changes = agents.value.changes.filter(
    ({ path }) => !own.changes.some((later) => later.path === path),
  );
  const tree = await withTidying(repo, joinPlans({ ...agents.value, changes }, own), [
    ...folders,
    ...agents.value.folders,
  ]);
  return ok(
    joinPlans(handBack, tree, { notes: [...retired.map(retiredNote), ...(await managerNotes(repo))] }),
  );
}

function retiredNote(tool: string): string {
  return `The config of ${tool} is gone, so it is not switched on again, and nothing runs its commands.`;
}

/** A plan that removes files, followed by the removal of the folders that it empties and of what it leaves staged. */
export async function withTidying(repo: Repo, plan: Plan, folders: readonly string[]): Promise<Plan> {
  const made = [...new Set(folders)]
    .map((folder) => join(repo.root, folder))
    .filter((path) => statIfExists(path)?.isDirectory());
  return joinPlans(plan, {
    changes: [...emptiedFolders(made, plan.changes), ...(await unstaging(repo, plan.changes))],
  });
}

function retireFile(repo: Repo, path: string, text: Text, digest: string): Outcome<Partial<Plan>> {
  if (text.ok && text.value === undefined) return ok({});
  return text.ok && isUnedited(path, text.value ?? "", digest)
    ? ok({ changes: [{ kind: "remove", path: join(repo.root, path) }] })
    : ok({ notes: [`${path} was edited, so it is kept.`] });
}

function undoEdits(
  repo: Repo,
  path: string,
  read: Text,
  edits: readonly RecordedEdit[],
  retired: readonly string[],
): Outcome<Partial<Plan>> {
  if (!read.ok) return read;
  if (read.value === undefined) return ok({});
  const undo = (text: string, edit: RecordedEdit): string | undefined =>
    path === MANIFEST_PATH ? undoManifestEdit(text, edit, retired) : undoConfigEdit(text, edit);
  const content = edits
    .filter((edit) => edit.path === path)
    .reduceRight((text, edit) => undo(text, edit) ?? text, read.value);
  if (content === read.value) {
    return ok({ notes: [`What init added to ${path} has been edited since, so the file is kept as it is.`] });
  }
  return ok({
    changes: [{ kind: "update", path: join(repo.root, path), content, why: "takes out what init added" }],
  });
}

/** A file that was staged and never committed would otherwise go into the next commit. */
async function unstaging(repo: Repo, changes: readonly Change[]): Promise<Change[]> {
  const [staged, head] = await Promise.all([indexModes(repo), readCommit(repo, "HEAD")]);
  const committed = openTree(repo, head?.tree ?? repo.emptyTree);
  const found: Change[] = [];
  for (const { kind, path } of changes) {
    const name = fromRoot(repo, path);
    if (kind !== "remove" || !staged.has(name)) continue;
    if ((await committed.locate(name)).kind === "missing") found.push({ kind: "unstage", path });
  }
  return found;
}

async function managerNotes(repo: Repo): Promise<string[]> {
  const folder = await divertedHooksFolder(repo);
  if (folder === undefined) return [];
  if (join(folder, "pre-commit") === join(repo.root, scriptPath("pre-commit"))) {
    return ["core.hooksPath still names Vinaya's folder. Run: git config --unset core.hooksPath"];
  }
  return GIT_HOOKS.flatMap((hook) => {
    const caller = callerOf(repo, folder, hook);
    return caller === undefined
      ? []
      : `${fromRoot(repo, caller)} still calls ${scriptPath(hook)}. Take that line out.`;
  });
}
