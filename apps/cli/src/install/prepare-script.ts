// The line in package.json that switches the hooks on when a fresh clone installs its dependencies.
import { isDeepStrictEqual } from "node:util";
import { type Fields, fieldsOf, isFields } from "../../../../checks/formats/json.js";
import type { Outcome } from "../../../../checks/kit/index.js";
import { dataOf, type Edit, setValue, undoEdit } from "./edit-document.js";
import type { RecordedEdit } from "./managed.js";
import { MANIFEST_PATH, type Project } from "./project.js";
import { withLineEndsOf } from "./tree-files.js";

/** An install without development dependencies, or outside a repository, must still succeed. */
const INSTALL = "vinaya install || exit 0";
const ADDED = /(?: &&)? \(vinaya install \|\| exit 0\)|^vinaya install \|\| exit 0$/;

export function lacksPrepareScript({ dependsOnVinaya, prepareScript = "" }: Project): boolean {
  return dependsOnVinaya && !/\bvinaya install\b/.test(prepareScript);
}

export function addPrepareScript(manifest: string, { prepareScript = "" }: Project): Outcome<Edit> {
  const joint = /[;&]\s*$/.test(prepareScript) ? "" : " &&";
  // Without the brackets, `exit 0` would also hide a failure of the project's own script.
  const script = prepareScript.trim() === "" ? INSTALL : `${prepareScript}${joint} (${INSTALL})`;
  return setValue(MANIFEST_PATH, manifest, ["scripts", "prepare"], script);
}

/** `undefined` when the script no longer holds what was added. */
export function removePrepareScript(manifest: string, edit: RecordedEdit): string | undefined {
  const data = dataOf(manifest);
  if (!isFields(data) || !isFields(data.scripts)) return undefined;
  const { prepare, ...others } = data.scripts;
  if (typeof prepare !== "string" || !ADDED.test(prepare)) return undefined;
  const rest = prepare.replace(ADDED, "");
  const wanted = { ...data, scripts: rest === "" ? others : { ...data.scripts, prepare: rest } };

  const undone = undoEdit(manifest, edit);
  if (undone !== undefined && isDeepStrictEqual(essence(dataOf(undone)), essence(wanted))) return undone;
  // The lines around it have been rewritten since.
  return laidOut(wanted, manifest);
}

/** Takes out the install scripts that are left with nothing to run. */
export function withoutEmptyScripts(manifest: string): string {
  const data = fieldsOf(dataOf(manifest));
  const scripts = Object.entries(fieldsOf(data.scripts));
  const kept = scripts.filter(
    ([name, script]) => script !== "" || !["prepare", "postinstall"].includes(name),
  );
  return kept.length < scripts.length
    ? laidOut({ ...data, scripts: Object.fromEntries(kept) }, manifest)
    : manifest;
}

/** As npm would write it. */
function laidOut(data: Fields, model: string): string {
  const step = /^[ \t]+(?=")/m.exec(model)?.[0];
  return withLineEndsOf(model, `${JSON.stringify(data, null, step)}\n`);
}

/** An empty `scripts` or `prepare` means the same as none. */
function essence(data: unknown): Fields | undefined {
  if (!isFields(data)) return undefined;
  const scripts = isFields(data.scripts) ? data.scripts : {};
  return { ...data, scripts: { ...scripts, prepare: String(scripts.prepare ?? "").trim() } };
}
