// CI takes the policy from the change that it judges. So a change that weakens the policy needs a principal.
import { DOC_OWNERS, DOC_OWNERS_PATH, docOwnersIn } from "../../../../checks/formats/doc-owners.js";
import { type Finding, touchedPaths } from "../../../../checks/kit/index.js";
import { readCommit } from "../git/history.js";
import { openTree, type Tree } from "../git/tree.js";
import { policyFrom } from "../policy/from-files.js";
import { MANAGED_PATH } from "../policy/hooks.js";
import { rootConfig } from "../policy/load.js";
import { candidateReader } from "../policy/reader.js";
import { isCommand, type Policy } from "../policy/types.js";
import { weakenings } from "../policy/weakenings.js";
import { namedFiles } from "./command/reach.js";
import { startedScripts } from "./command/started-scripts.js";
import type { Prepared } from "./plan/prepare.js";
import { type CheckResult, ownResult } from "./results.js";
import { afterWaiver, waiverLabel } from "./waivers.js";

const NAME = "policy";

type Weakening = { text: string; file?: string };

/** A result named `policy`, if there is anything to say. */
export async function guardPolicy(run: Prepared): Promise<CheckResult[]> {
  const { request, snapshot, policy } = run;
  const { repo } = request;
  const commit = snapshot.base && (await readCommit(repo, snapshot.base.id));
  if (commit === undefined) return [];
  const base = openTree(repo, commit.tree);
  const reader = candidateReader(repo.root, base);
  const asked = new Set<string>();
  const read: typeof reader.read = (path) => {
    asked.add(path);
    return reader.read(path);
  };
  const start = await rootConfig({ ...reader, read });
  // The change that brings Vinaya in has no gate to weaken.
  if (start.files.length === 0 && (await base.modeOf(MANAGED_PATH)) === undefined) return [];
  const before = await policyFrom(start);
  const found: Weakening[] = [
    ...(before.ok
      ? [
          ...weakenings(before.policy, policy).map((text) => ({ text, file: policy.file })),
          ...(await editedScripts(before.policy, run, base)),
          ...(await changedOnDisk(asked, run, base)),
        ]
      : [
          {
            text: `cannot be compared with the base's policy, which is not valid (${before.problems[0]?.message})`,
            file: policy.file,
          },
        ]),
    ...(await lostBindings(base, run.tree)),
  ];
  if (found.length === 0) return [];
  const meaning = { code: "policy-weakened", ...(await consequence(run)) };
  const findings = found.map(({ text, file }) => ({ ...meaning, message: `This change ${text}.`, file }));
  return [await afterWaiver(ownResult(NAME, findings), run)];
}

/** Both policies take such a file from the disk, so comparing them shows nothing of its change. */
async function changedOnDisk(asked: Iterable<string>, run: Prepared, base: Tree): Promise<Weakening[]> {
  const touched = touchedPaths(run.snapshot.changed ?? []);
  const files = new Set<string>();
  for (const path of asked) {
    const file = touched.find((one) => path === one || path.startsWith(`${one}/`));
    if (file === undefined) continue;
    if (path.split("/").includes("node_modules") || (await base.locate(path)).kind === "submodule")
      files.add(file);
  }
  return [...files].map((file) => ({ text: `changes ${file}, which the policy extends`, file }));
}

/** To edit the script that a check starts is to replace the check. */
async function editedScripts({ checks }: Policy, run: Prepared, base: Tree): Promise<Weakening[]> {
  const touched = new Set(touchedPaths(run.snapshot.changed ?? []));
  const users = new Map<string, string>();
  for (const check of checks) {
    if (!isCommand(check.work)) continue;
    const { tracked, links } = await namedFiles(
      check,
      check.work,
      { ...run, tree: base },
      startedScripts(check.work),
    );
    for (const path of [...tracked.map((entry) => entry.path), ...links.map(([link]) => link)]) {
      if (touched.has(path)) users.set(path, check.name);
    }
  }
  return [...users].map(([file, name]) => ({ text: `edits ${file}, which ${name} runs`, file }));
}

async function lostBindings(before: Tree, after: Tree): Promise<Weakening[]> {
  const bindingsOf = async (tree: Tree): Promise<string[]> => {
    const { bindings } = docOwnersIn(await tree.read(DOC_OWNERS_PATH, DOC_OWNERS.mostBytes + 1));
    return bindings.map(({ glob, pointer, doc = pointer }) => `${glob} to ${doc}`);
  };
  const kept = new Set(await bindingsOf(after));
  return (await bindingsOf(before))
    .filter((binding) => !kept.has(binding))
    .map((binding) => ({ text: `removes the binding of ${binding}`, file: DOC_OWNERS_PATH }));
}

/** It only warns where nobody could lift a refusal. */
async function consequence({ request, pullRequest }: Prepared): Promise<Pick<Finding, "severity" | "hint">> {
  const review = "Have a reviewer confirm that this is meant.";
  if (pullRequest.number === undefined) return { severity: "warning", hint: review };
  const principals = await request.forge.principals();
  if (principals.ok ? principals.value.length === 0 : principals.problem.code === "forge-none") {
    return {
      severity: "warning",
      hint: `${review} To make such a change need approval, list principals in the config.`,
    };
  }
  const ask = `Undo that, or ask a principal to add the label ${waiverLabel(NAME)}.`;
  return {
    severity: "error",
    hint: principals.ok ? ask : `${ask} ${principals.problem.message} ${principals.problem.hint}`,
  };
}
