import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Fields } from "../../../../../checks/formats/json.js";
import { failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { indexModes } from "../../git/checkout.js";
import type { Repo } from "../../git/repo.js";
import { untrackedFiles } from "../../git/work-tree.js";
import { MANIFEST_PATH } from "../project.js";
import { commitlint } from "./commitlint/index.js";
import { readMapping } from "./documents.js";
import { husky } from "./husky.js";
import { lefthook } from "./lefthook/index.js";
import { lintStaged } from "./lint-staged/index.js";
import { preCommit } from "./pre-commit/index.js";
import { type Source, Translation } from "./source.js";

/** A tool comes before those that may start it. */
const SOURCES: readonly Source[] = [commitlint, lintStaged, preCommit, lefthook, husky];

interface Sources {
  manifest: Fields;
  translations: Translation[];
}

export async function readSources(repo: Repo): Promise<Outcome<Sources>> {
  const listed = [...(await indexModes(repo)).keys(), ...(await untrackedFiles(repo.git))];
  const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
  const paths = listed
    .filter((path) => !`/${path}`.includes("/node_modules/") && isFile(join(repo.root, path)))
    .sort();
  const manifest = paths.includes(MANIFEST_PATH) ? readMapping(repo, MANIFEST_PATH) : ok<Fields>({});
  if (!manifest.ok) return manifest;

  const translations: Translation[] = [];
  for (const source of SOURCES) {
    const into = new Translation(source.name);
    const carried = translations.filter(({ checks }) => checks.size > 0).map(({ tool }) => tool);
    const commitlintConfig = translations.find(({ conventional }) => conventional)?.files[0];
    const read = await source.read(
      { repo, paths, manifest: manifest.value, carried, commitlintConfig },
      into,
    );
    if (!read.ok) return read;
    if (into.files.length > 0 || into.leftBehind.size > 0) translations.push(into);
  }
  if (translations.some(({ files }) => files.length > 0))
    return ok({ manifest: manifest.value, translations });
  return failure(
    "nothing-to-migrate",
    `This repository has no shared config of ${SOURCES.map(({ name }) => name).join(", ")}.`,
    "To set Vinaya up from nothing, run: vinaya init",
  );
}
