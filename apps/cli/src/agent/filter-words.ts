// What the installed script's filter must know of the policy, kept with a copy of each file that the policy
// came from. The filter compares those copies with the disk, and starts Node when one differs.
import { mkdirSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { Repo } from "../git/repo.js";
import { existing } from "../policy/config-files.js";
import { LOCAL_FILE } from "../policy/layers.js";
import { compile, rootConfig } from "../policy/load.js";
import { diskReader, type PolicyReader } from "../policy/reader.js";
import { type Env, onCi } from "../system/env.js";
import { readIfExists } from "../system/files.js";
import { replaceFile } from "../system/replace-file.js";
import { ownBuild } from "../system/self.js";
import { wakingWords } from "./waking-words.js";

type Copies = Map<string, Uint8Array | undefined>;

/** Never fails: without the file, every call starts Node. */
export async function keepFilterWords(repo: Repo, env: Env): Promise<void> {
  const file = join(repo.gitDir, "vinaya", "agent-filter");
  try {
    const kept = readIfExists(file)?.toString() ?? "";
    const disk = diskReader(repo.root);
    const copies: Copies = new Map();
    for (const [, path = ""] of kept.matchAll(/^file (.*)$/gm)) copies.set(path, await disk.read(path));
    if (kept.startsWith(`${spell(copies)}words `)) return;
    const text = await compose(disk, env);
    if (text === undefined) return;
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, text);
  } catch {
    // The next call tries again.
  }
}

async function compose(disk: PolicyReader, env: Env): Promise<string | undefined> {
  const copies: Copies = new Map();
  const packages = new Map<string, string>();
  const reader: PolicyReader = {
    folders: disk.folders,
    async read(path) {
      if (!copies.has(path)) copies.set(path, await disk.read(path));
      return copies.get(path);
    },
    packageFolder(name, from) {
      const folder = disk.packageFolder(name, from);
      if (folder !== undefined) packages.set(folder, `node_modules/${name}`);
      return folder;
    },
  };
  const files = await existing(reader, [LOCAL_FILE]);
  const own = files.length > 0 && !onCi(env) ? { files, reader } : undefined;
  const loaded = await compile(await rootConfig(reader), own);
  if (!loaded.ok) return undefined;
  // Pnpm updates a package by pointing its link elsewhere, and leaves the old files where they were.
  for (const [real, link] of packages) {
    const inside = [...copies.keys()].filter((path) => path.startsWith(`${real}/`));
    for (const path of inside) await reader.read(posix.join(link, posix.relative(real, path)));
    await reader.read(`${link}/package.json`);
  }
  const lines = wakingWords(loaded.policy).map((words) => `words ${words.join(" ")}\n`);
  return `${spell(copies)}${lines.join("")}end\n`;
}

function spell(copies: Copies): string {
  const files = [...copies].map(([path, bytes]) => {
    const text = Buffer.from(bytes ?? []).toString();
    const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
    return `file ${path}\n${lines.map((line) => `|${line}\n`).join("")}`;
  });
  return `version 1\nbuild ${ownBuild()}\n${files.join("")}`;
}
