import { join } from "node:path";
import { cleanText } from "../../../../checks/kit/index.js";
import type { Tree } from "../git/tree.js";
import { readIfExists } from "../system/files.js";
import { resolvePolicy } from "./resolve.js";
import type { LoadedPolicy } from "./types.js";

export const CONFIG_FILES: readonly string[] = [
  "vinaya.config.yaml",
  "vinaya.config.yml",
  "vinaya.config.json",
];

interface ConfigFile {
  name: string;
  bytes: Uint8Array;
}

/** The policy as the files on disk have it. With no config it is the core checks. */
export function loadPolicy(root: string): Promise<LoadedPolicy> {
  return compile(onDisk(root));
}

/** The policy of the tree being judged, so that an unstaged edit cannot change a verdict. */
export async function loadCandidatePolicy(
  root: string,
  tree: Tree,
): Promise<{ loaded: LoadedPolicy; diskDiffers: boolean }> {
  const disk = onDisk(root);
  const judged = present(await Promise.all(CONFIG_FILES.map((name) => tree.read(name))));
  if (judged.length === 0) return { loaded: await compile(disk), diskDiffers: false };
  const content = (files: ConfigFile[]): string =>
    files.map(({ name, bytes }) => name + cleanText(bytes)).join();
  return { loaded: await compile(judged), diskDiffers: content(judged) !== content(disk) };
}

function onDisk(root: string): ConfigFile[] {
  return present(CONFIG_FILES.map((name) => readIfExists(join(root, name))));
}

function present(contents: (Uint8Array | undefined)[]): ConfigFile[] {
  return CONFIG_FILES.flatMap((name, at) =>
    contents[at] === undefined ? [] : [{ name, bytes: contents[at] }],
  );
}

async function compile([file, second]: ConfigFile[]): Promise<LoadedPolicy> {
  if (file === undefined) return { ok: true, policy: resolvePolicy({}).policy };
  if (second !== undefined) {
    const problem = {
      code: "config-duplicate",
      message: `Both ${file.name} and ${second.name} exist, and only one can be the policy.`,
      hint: "Move what you need into one of them and delete the other.",
    };
    return { ok: false, problems: [{ ...problem, file: second.name, line: 1, column: 1 }] };
  }
  const { compilePolicy } = await import("./compile.js");
  return compilePolicy(file.name, file.bytes);
}
