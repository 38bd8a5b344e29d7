import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { compile } from "../policy/load.js";
import { diskReader } from "../policy/reader.js";
import type { LoadedPolicy } from "../policy/types.js";
import { readNamedFile } from "../system/files.js";

/** The policy that this file would make as the root config. Its `extends` start at its own folder. */
export async function loadDraft(root: string, path: string): Promise<Outcome<LoadedPolicy>> {
  const bytes = readNamedFile(path, "--config");
  if (!bytes.ok) return bytes;
  const file = relative(root, join(realpathSync(dirname(path)), basename(path))).replaceAll(sep, "/");
  return ok(await compile({ files: [{ file, bytes: bytes.value }], reader: diskReader(root) }));
}
