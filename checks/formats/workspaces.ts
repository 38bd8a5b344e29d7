import { posix } from "node:path";
import { type Candidate, failure, type Outcome, ok } from "../kit/index.js";
import { type Fields, isFields, parseJsonObject, stringsOf } from "./json.js";

export interface WorkspacePackage {
  name?: string;
  /** Relative to the repository root, with no trailing slash. The root itself is `.`. */
  dir: string;
  private: boolean;
  files?: string[];
  /** The names in every dependency field. */
  dependencies: string[];
}

export type Files = Pick<Candidate, "read" | "list">;

const PNPM_WORKSPACE = "pnpm-workspace.yaml";
const INVALID = "manifest-invalid";
export const DEPENDENCY_FIELDS: readonly string[] = [
  "dependencies",
  "devDependencies",
  "peerDependencies",
  "optionalDependencies",
];

/**
 * The packages that the workspace globs select; none in a repository that has no such globs.
 * Fails with `manifest-invalid` when a file that it needs does not parse.
 */
export async function workspacePackages(candidate: Files): Promise<Outcome<WorkspacePackage[]>> {
  const globs = await memberGlobs(candidate, ".");
  if (!globs.ok) return globs;
  if (globs.value.length === 0) return ok([]);

  const manifests = await candidate.list(globs.value);
  const dirs = manifests.filter((path) => posix.basename(path) === "package.json").map(posix.dirname);
  const packages: WorkspacePackage[] = [];
  for (const found of await Promise.all(dirs.map((dir) => packageIn(candidate, dir)))) {
    if (!found.ok) return found;
    if (found.value !== undefined) packages.push(found.value);
  }
  return ok(packages);
}

/** Globs, from `root`, of the manifests of the workspace that is declared there. None if there is none. */
export async function memberGlobs(candidate: Files, root: string): Promise<Outcome<string[]>> {
  const patterns = await workspacePatterns(candidate, root);
  if (!patterns.ok) return patterns;
  const wanted = patterns.value.filter((pattern) => !pattern.startsWith("!")).map(manifestGlob);
  const unwanted = patterns.value
    .filter((pattern) => pattern.startsWith("!"))
    .map((pattern) => `!${manifestGlob(pattern.slice(1))}`);
  return ok(wanted.length === 0 ? [] : [...wanted, ...unwanted, "!node_modules/"]);
}

/** The package whose manifest is in `dir`, if there is one. */
export async function packageIn(
  candidate: Files,
  dir: string,
): Promise<Outcome<WorkspacePackage | undefined>> {
  const manifest = await manifestIn(candidate, dir);
  if (!manifest.ok) return manifest;
  const fields = manifest.value;
  if (fields === undefined) return ok(undefined);
  const dependencies = DEPENDENCY_FIELDS.map((field) => fields[field])
    .filter(isFields)
    .flatMap(Object.keys);
  return ok({
    name: typeof fields.name === "string" ? fields.name : undefined,
    dir,
    private: Boolean(fields.private),
    files: stringsOf(fields.files),
    dependencies: [...new Set(dependencies)],
  });
}

export async function manifestIn(candidate: Files, dir: string): Promise<Outcome<Fields | undefined>> {
  const path = posix.join(dir, "package.json");
  const text = await candidate.read(path);
  return text === undefined ? ok(undefined) : parseJsonObject(text, path, INVALID);
}

async function workspacePatterns(candidate: Files, dir: string): Promise<Outcome<string[]>> {
  const [pnpm, root] = await Promise.all([pnpmPatterns(candidate, dir), manifestIn(candidate, dir)]);
  if (!pnpm.ok) return pnpm;
  // pnpm ignores the `workspaces` field, so its own list wins where both exist.
  if (pnpm.value !== undefined) return ok(pnpm.value);
  if (!root.ok) return root;
  const workspaces = root.value?.workspaces;
  return ok(stringsOf(isFields(workspaces) ? workspaces.packages : workspaces) ?? []);
}

async function pnpmPatterns(candidate: Files, dir: string): Promise<Outcome<string[] | undefined>> {
  const path = posix.join(dir, PNPM_WORKSPACE);
  const text = await candidate.read(path);
  if (text === undefined) return ok(undefined);
  const { parse } = await import("yaml");
  try {
    const value: unknown = parse(text, { logLevel: "error" });
    return ok(isFields(value) ? stringsOf(value.packages) : undefined);
  } catch (error) {
    const [reason] = (error as Error).message.split(/:?\n/);
    return failure(
      INVALID,
      `${path} is not valid YAML: ${reason}`,
      `Correct the syntax of ${path}, and commit it.`,
    );
  }
}

function manifestGlob(pattern: string): string {
  return posix.join("/", pattern, "package.json");
}
