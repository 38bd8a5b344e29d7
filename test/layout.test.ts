// The shape of the source, as docs/architecture.md gives it. Biome refuses cycles between files.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import glob from "fast-glob";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));
const CLI = "apps/cli/src/";
const texts = new Map(
  glob
    .sync("{apps,checks,scripts,test}/**/*.{ts,mjs}", { cwd: root, ignore: ["**/*.d.ts"] })
    .map((file) => [file, readFileSync(root + file, "utf8")]),
);
const sources = [...texts.keys()].filter((file) => /^(apps|checks)\//.test(file));

function importsOf(file) {
  const named = texts.get(file)?.matchAll(/(?:from |import\(\s*)"(\.[^"]+)\.js"/g) ?? [];
  return [...named].map(([, path]) => posix.join(file, "..", `${path}.ts`));
}

/** In the order of the architecture's tables. */
const folders = [
  ...readFileSync(`${root}docs/architecture.md`, "utf8").matchAll(/^\| `([\w/]+)\/` \|/gm),
].map(([, folder]) => (/^(checks|apps|config)\b/.test(folder) ? `${folder}/` : `${CLI}${folder}/`));
const heightOf = (file) => folders.findIndex((folder) => file.startsWith(folder));

/** The imports that may go up, from and to. */
const UPWARDS = [
  // The packs join a run here, and answer the ports that are theirs.
  [/^gate\/(packs|execute|builtin\/(attempt|ports))\.ts/, /^(discipline|memory|session|testing)\//],
  // The agent hook says where its script goes, and how long it may take.
  [/^install\//, /^agent\/(paths|limits|types)\.ts/],
];

test("every folder is in the architecture's table, and imports only those ahead of it", () => {
  const inFolders = sources.filter(
    (file) => posix.dirname(file) !== "apps/cli/src" && file !== "checks/registry.ts",
  );
  expect(inFolders.filter((file) => heightOf(file) === -1)).toEqual([]);
  const upwards = inFolders
    .flatMap((file) => importsOf(file).flatMap((to) => (heightOf(to) > heightOf(file) ? [[file, to]] : [])))
    .map((pair) => pair.map((file) => file.replace(CLI, "")));
  const isAllowed = ([from, to]) => UPWARDS.some((rule) => rule[0].test(from) && rule[1].test(to));
  expect(upwards.filter((pair) => !isAllowed(pair))).toEqual([]);
});

test("every source file is reached from something that is built", () => {
  const entries = texts.get("scripts/build.mjs").match(/(?<=")apps\/[\w/-]+\.ts(?=")/g);
  const reached = new Set([...entries, ...[...texts.keys()].filter((file) => file.startsWith("scripts/"))]);
  for (const file of reached) for (const next of importsOf(file)) reached.add(next);
  expect(sources.filter((file) => !reached.has(file))).toEqual([]);
});

test("every exported value is named in another file", () => {
  const filesNaming = new Map();
  for (const text of texts.values()) {
    for (const word of new Set(text.match(/\w+/g))) filesNaming.set(word, (filesNaming.get(word) ?? 0) + 1);
  }
  const unused = sources.flatMap((file) =>
    [...texts.get(file).matchAll(/^export (?:async )?(?:function\*?|const|class) (\w+)/gm)]
      .filter(([, name]) => filesNaming.get(name) === 1)
      .map(([, name]) => `${file}: ${name}`),
  );
  expect(unused).toEqual([]);
});
