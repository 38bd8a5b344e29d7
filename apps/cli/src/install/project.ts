import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Fields, isFields, parseJsonObject } from "../../../../checks/formats/json.js";
import { declaredManager, LOCKFILES, type PackageManager } from "../../../../checks/formats/lockfiles.js";
import { cleanText, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readIfExists } from "../system/files.js";

export type { PackageManager };

export const MANIFEST_PATH = "package.json";

/** What the root of the work tree says about how the project gets its tools. */
export interface Project {
  /** Whether `package.json` lists Vinaya as a dependency of any kind. */
  dependsOnVinaya: boolean;
  /** The file that it is installed from, when that is a tarball in the repository. */
  tarball?: string;
  prepareScript?: string;
  packageManager: PackageManager;
  lockfile?: string;
  nodeVersionFile?: string;
  /** What that file says, when it is a number such as `20` or `20.11.1`. */
  nodeVersion?: string;
}

export function readProject(root: string): Outcome<Project> {
  const bytes = readIfExists(join(root, MANIFEST_PATH));
  const parsed = bytes
    ? parseJsonObject(cleanText(bytes), MANIFEST_PATH, "manifest-invalid")
    : ok<Fields>({});
  if (!parsed.ok) return parsed;
  const { dependencies, devDependencies, optionalDependencies, scripts, packageManager } = parsed.value;
  const has = (file: string): boolean => existsSync(join(root, file));

  const { name: declared, major } = declaredManager(packageManager);
  const lockfile = Object.keys(LOCKFILES).find(
    (file) => has(file) && (declared === undefined || LOCKFILES[file] === declared),
  );
  const name = (declared ?? LOCKFILES[lockfile ?? ""] ?? "npm") as PackageManager;
  const isClassic = name === "yarn" && (major === undefined ? !has(".yarnrc.yml") : major === "1");
  const source = [dependencies, devDependencies, optionalDependencies]
    .map((group) => (isFields(group) ? group.vinaya : undefined))
    .find((version) => version !== undefined);
  const tarball = /^(?:file:)?(?:\.\/)?(?![./~])([^:]+\.tgz)$/.exec(String(source))?.[1];
  const nodeVersionFile = [".nvmrc", ".node-version"].find(has);
  const pinned = nodeVersionFile && readIfExists(join(root, nodeVersionFile));
  return ok({
    dependsOnVinaya: source !== undefined,
    tarball: tarball !== undefined && has(tarball) ? tarball : undefined,
    prepareScript: isFields(scripts) && typeof scripts.prepare === "string" ? scripts.prepare : undefined,
    packageManager: isClassic ? "yarn-classic" : name,
    lockfile,
    nodeVersionFile,
    nodeVersion: /^[ \t]*v?(\d+(?:\.\d+){0,2})[ \t]*(?:#.*)?$/m.exec(cleanText(pinned ?? ""))?.[1],
  });
}
