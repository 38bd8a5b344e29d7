import type { Finding } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { Edit } from "../../git/staging.js";
import { readObject } from "../../git/tree.js";

interface Circumstances {
  /** The files that the fixer was given. Only a generator may delete a file, and only an output. */
  given: ReadonlySet<string>;
  failed: boolean;
}

/** Whether nothing is left of a file, or only its start. White space does not count, since fixers change it. */
export function lossOf(before: Buffer, after: Buffer): "emptied" | "cut" | undefined {
  const substance = (bytes: Buffer): string => bytes.toString("latin1").replace(/[ \t\r\n]+/g, "");
  const [was, is] = [substance(before), substance(after)];
  if (is.length >= was.length || !was.startsWith(is)) return undefined;
  return is === "" ? "emptied" : "cut";
}

/** The edits that no fixer can have meant. */
export async function damageIn(
  repo: Repo,
  edits: readonly Edit[],
  { given, failed }: Circumstances,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { path, before, after } of edits) {
    if (before === undefined || (after === undefined && !given.has(path))) continue;
    const [was, is] = await Promise.all([
      readObject(repo, before.blob),
      after && readObject(repo, after.blob),
    ]);
    const loss = is && lossOf(was, is);
    // A fixer that dies midway leaves the start of the file, which might well pass a second run.
    const cut = loss === "emptied" || (failed && loss === "cut");
    const replaced = after === undefined || after.mode.slice(0, 3) !== before.mode.slice(0, 3);
    if (!cut && !replaced) continue;
    findings.push({
      code: "fix-damaged-file",
      message: `The fixer ${replaced ? "removed this file" : loss === "emptied" ? "emptied this file" : "cut this file short"}, so none of its changes were kept.`,
      hint: "Find out why it does that, or list the file under the check's exclude.",
      file: path,
    });
  }
  return findings;
}
