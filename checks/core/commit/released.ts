import { posix } from "node:path";
import { parseJsonObject } from "../../formats/json.js";
import type { WorkspacePackage } from "../../formats/workspaces.js";
import { type CheckContext, cleanText, type Location } from "../../kit/index.js";

/** Whether the branch holds the package's release, as `changeset version` makes it by using up the changesets. */
export async function isReleased(
  context: CheckContext<unknown>,
  { dir }: WorkspacePackage,
): Promise<boolean> {
  const [changelog, manifest] = [posix.join(dir, "CHANGELOG.md"), posix.join(dir, "package.json")];
  if (!context.whole.changed?.some(({ path, status }) => path === changelog && status !== "deleted"))
    return false;
  async function versionAt(location: Location): Promise<unknown> {
    if (location.kind !== "file") return undefined;
    const text = cleanText(await context.blob(location.entry.blob));
    const fields = parseJsonObject(text, manifest, "manifest-invalid");
    return fields.ok ? fields.value.version : undefined;
  }
  const before = await versionAt(await context.locateInBase(manifest));
  // A package that is new or has moved brings a version and a changelog along, with no release.
  return before !== undefined && before !== (await versionAt(await context.locate(manifest)));
}
