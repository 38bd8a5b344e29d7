// The scripts of package.json that would switch the old manager on again at the next install.

import { join } from "node:path";
import { fieldsOf } from "../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { Plan } from "../changes.js";
import { dataOf, type Edit, setValue, undoEdit } from "../edit-document.js";
import type { RecordedEdit } from "../managed.js";
import {
  addPrepareScript,
  lacksPrepareScript,
  removePrepareScript,
  withoutEmptyScripts,
} from "../prepare-script.js";
import { MANIFEST_PATH, type Project } from "../project.js";
import { readEditable } from "../tree-files.js";

const INSTALLER =
  /^(?:(?:npx|bunx|pnpm|yarn) +(?:exec +)?)?(husky|lefthook(?= +install)|pre-commit(?= +install))(?: +[\w./=-]+)*(?: *\|\| *(?:true|exit 0|:))?$/;
const MENTION = /\b(?:husky|lefthook|pre-commit)\b/g;

export interface InstallScript {
  name: string;
  tool: string;
  /** The script without the call, or `undefined` when it is too intricate to edit. */
  rest?: string;
}

export function installScripts(scripts: unknown, tools: readonly string[]): InstallScript[] {
  return ["prepare", "postinstall"].flatMap((name) => {
    const script = String(fieldsOf(scripts)[name] ?? "");
    const tool = script.match(MENTION)?.find((mentioned) => tools.includes(mentioned));
    if (tool === undefined) return [];
    const steps = script.split("&&").map((step) => step.trim());
    const rest = steps.filter((step) => !tools.includes(INSTALLER.exec(step)?.[1] ?? "")).join(" && ");
    return { name, tool, rest: rest.includes(tool) ? undefined : rest };
  });
}

/** An edit either took a manager's call out of a script or added Vinaya's. The call of a `retired` one stays out. */
export function undoManifestEdit(
  manifest: string,
  edit: RecordedEdit,
  retired: readonly string[],
): string | undefined {
  const calls = (text: string): number => text.match(MENTION)?.length ?? 0;
  if (calls(edit.removed) <= calls(edit.inserted)) return removePrepareScript(manifest, edit);
  if (retired.some((tool) => edit.removed.includes(tool))) return withoutEmptyScripts(manifest);
  return undoEdit(manifest, edit) ?? restoreScript(manifest, edit);
}

/** For a file that a formatter has laid out anew, where the edit can be found only by its meaning. */
function restoreScript(manifest: string, { removed, inserted }: RecordedEdit): string | undefined {
  const [name = "", script] = Object.entries(fieldsOf(dataOf(`{${removed}}`)))[0] ?? [];
  const current = fieldsOf(fieldsOf(dataOf(manifest)).scripts)[name] ?? "";
  if (current !== fieldsOf(dataOf(`{${inserted}}`))[name]) return undefined;
  const edit = setValue(MANIFEST_PATH, manifest, ["scripts", name], script);
  return edit.ok ? edit.value.text : undefined;
}

/** With consent, the calls go and Vinaya's own is added. Those that stay get a note. */
export function planInstallScripts(
  repo: Repo,
  project: Project,
  scripts: readonly InstallScript[],
  consent: boolean,
): Outcome<Plan & { edits: RecordedEdit[] }> {
  const retired = consent ? scripts.filter(({ rest }) => rest !== undefined) : [];
  const notes = scripts
    .filter((script) => !retired.includes(script))
    .map(
      ({ name, tool }) =>
        `The ${name} script of ${MANIFEST_PATH} switches ${tool} on again at the next install. Take that call out.`,
    );
  if (retired.length > 0 && !project.dependsOnVinaya) {
    notes.push(
      `${MANIFEST_PATH} does not depend on Vinaya, so a fresh clone has no hooks until someone runs: vinaya install`,
    );
  }
  if (retired.length === 0 && !(consent && lacksPrepareScript(project)))
    return ok({ changes: [], notes, edits: [] });

  const manifest = readEditable(repo, MANIFEST_PATH);
  if (!manifest.ok) return manifest;
  const steps = retired.map(
    ({ name, rest }) =>
      (text: string): Outcome<Edit> =>
        setValue(MANIFEST_PATH, text, ["scripts", name], rest),
  );
  const why = retired.map(({ name, tool }) => `${name} no longer starts ${tool}`);
  if (lacksPrepareScript(project)) {
    why.push("prepare switches Vinaya's hooks on");
    steps.push((text) => {
      const prepareScript = String(fieldsOf(fieldsOf(dataOf(text)).scripts).prepare ?? "");
      return addPrepareScript(text, { ...project, prepareScript });
    });
  }
  let content = manifest.value ?? "";
  const edits: RecordedEdit[] = [];
  for (const step of steps) {
    const edit = step(content);
    if (!edit.ok) return edit;
    const { text, ...piece } = edit.value;
    content = text;
    edits.push({ path: MANIFEST_PATH, ...piece });
  }
  const path = join(repo.root, MANIFEST_PATH);
  return ok({ changes: [{ kind: "update", path, content, why: why.join("; ") }], notes, edits });
}
