import { readdirSync } from "node:fs";
import { Git } from "../git/run.js";
import type { Tree } from "../git/tree.js";
import { type Env, onCi } from "../system/env.js";
import { compiledOnce } from "./compiled.js";
import { aboutFile, configsIn, existing } from "./config-files.js";
import type { Start } from "./gather.js";
import { CONFIG_FILES, LOCAL_FILE } from "./layers.js";
import { candidateReader, diskReader, type PolicyReader } from "./reader.js";
import type { ConfigProblem, LoadedPolicy } from "./types.js";

export { CONFIG_FILES } from "./layers.js";

/** What decides whether the local file counts. */
export interface Occasion {
  env: Env;
  stage?: string;
  /** Where the compiled policy may be kept for the next run. */
  keepAt?: string;
}

/** The policy that binds this user, as the files on disk have it. With no config it is the core checks. */
export async function loadPolicy(
  root: string,
  occasion: Occasion = { env: process.env },
): Promise<LoadedPolicy> {
  return withLocalFile(root, await rootConfig(diskReader(root)), occasion);
}

/** The policy on disk without the local file. Whatever is generated for the whole team follows this one. */
export async function loadSharedPolicy(root: string): Promise<LoadedPolicy> {
  return compile(await rootConfig(diskReader(root)));
}

/** The policy of the tree being judged, so that an unstaged edit cannot change a verdict. */
export async function loadCandidatePolicy(
  root: string,
  tree: Tree,
  occasion: Occasion = { env: process.env },
): Promise<{ loaded: LoadedPolicy; diskDiffers: boolean }> {
  const reader = candidateReader(root, tree);
  const judged = await rootConfig(reader);
  if (judged.files.length === 0) return { loaded: await loadPolicy(root, occasion), diskDiffers: false };
  return { loaded: await withLocalFile(root, judged, occasion), diskDiffers: reader.diskDiffers() };
}

/** The team's policy as one tree has it, whatever is on disk. */
export async function loadTreePolicy(root: string, tree: Tree): Promise<LoadedPolicy> {
  return compile(await rootConfig(candidateReader(root, tree)));
}

export async function rootConfig(reader: PolicyReader): Promise<Start> {
  return { files: await configsIn(reader, ""), reader };
}

async function withLocalFile(
  root: string,
  shared: Start,
  { env, stage, keepAt }: Occasion,
): Promise<LoadedPolicy> {
  const misnamed = shared.files.length === 0 ? misnamedConfig(root) : undefined;
  if (misnamed !== undefined) return { ok: false, problems: [misnamed] };
  const obtain = (own?: Start): Promise<LoadedPolicy> =>
    keepAt === undefined ? compile(shared, own) : compiledOnce(keepAt, [shared, own], compile);
  const reader = diskReader(root);
  const files = await existing(reader, [LOCAL_FILE]);
  if (files.length === 0) return obtain();
  const [tracked, loaded] = await Promise.all([
    new Git(root, env).text(["ls-files", "--", LOCAL_FILE]),
    obtain(stage === "ci" || onCi(env) ? undefined : { files, reader }),
  ]);
  if (tracked === "") return loaded;
  const problem = aboutFile(
    LOCAL_FILE,
    "config-local-tracked",
    `Git tracks ${LOCAL_FILE}, so it would change everyone's hooks while CI ignores it.`,
    `Add it to .gitignore, and run: git rm --cached ${LOCAL_FILE}`,
  );
  return { ok: false, problems: [problem] };
}

/** Such a file would otherwise leave the core checks in charge without a word. */
function misnamedConfig(root: string): ConfigProblem | undefined {
  for (const file of readdirSync(root)) {
    const meant = file.toLowerCase().replace(/\.txt$/, "");
    if (meant === file || !CONFIG_FILES.includes(meant)) continue;
    const message = `${file} is not read, since only the exact name ${meant} is.`;
    return aboutFile(file, "config-misnamed", message, `Rename it to ${meant}.`);
  }
  return undefined;
}

export async function compile(shared: Start, own?: Start): Promise<LoadedPolicy> {
  return (await import("./from-files.js")).policyFrom(shared, own);
}
