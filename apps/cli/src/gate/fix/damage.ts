import type { Finding } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { Edit } from "../../git/staging.js";
import { readObject } from "../../git/tree.js";

interface Circumstances {
  /** The files that the fixer was given. Only a generator may delete a file, and only an output. */
  given: ReadonlySet<string>;
  failed: boolean;
}

/** The edits that no fixer can have meant. */
export async function damageIn(
  repo: Repo,
  edits: readonly Edit[],
  { given, failed }: Circumstances,
): Promise<Finding[]> {
  const substance = async (blob: string): Promise<string> =>
    (await readObject(repo, blob)).toString("latin1").replace(/[ \t\r\n]+/g, "");
  const findings: Finding[] = [];
  for (const { path, before, after } of edits) {
    if (before === undefined || (after === undefined && !given.has(path))) continue;
    const [was, is] = await Promise.all([substance(before.blob), after && substance(after.blob)]);
    // A fixer that dies midway leaves the start of the file, which might well pass a second run.
    const cut = is !== undefined && is.length < was.length && (is === "" || (failed && was.startsWith(is)));
    const replaced = after === undefined || after.mode.slice(0, 3) !== before.mode.slice(0, 3);
    if (!cut && !replaced) continue;
    findings.push({
      code: "fix-damaged-file",
      message: `The fixer ${replaced ? "removed this file" : is === "" ? "emptied this file" : "cut this file short"}, so none of its changes were kept.`,
      hint: "Find out why it does that, or list the file under the check's exclude.",
      file: path,
    });
  }
  return findings;
}
