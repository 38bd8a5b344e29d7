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

type Files = Pick<Candidate, "read" | "list">;

const PNPM_WORKSPACE = "pnpm-workspace.yaml";
const INVALID = "manifest-invalid";
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

/**
 * The packages that the workspace globs select; none in a repository that has no such globs.
 * Fails with `manifest-invalid` when a file that it needs does not parse.
 */
export async function workspacePackages(candidate: Files): Promise<Outcome<WorkspacePackage[]>> {
  const patterns = await workspacePatterns(candidate);
  if (!patterns.ok) return patterns;
  const wanted = patterns.value.filter((pattern) => !pattern.startsWith("!")).map(manifestGlob);
  if (wanted.length === 0) return ok([]);
  const unwanted = patterns.value
    .filter((pattern) => pattern.startsWith("!"))
    .map((pattern) => `!${manifestGlob(pattern.slice(1))}`);

  const manifests = await candidate.list([...wanted, ...unwanted, "!node_modules/"]);
  const dirs = manifests.filter((path) => posix.basename(path) === "package.json").map(posix.dirname);
  const packages: WorkspacePackage[] = [];
  for (const found of await Promise.all(dirs.map((dir) => packageIn(candidate, dir)))) {
    if (!found.ok) return found;
    if (found.value !== undefined) packages.push(found.value);
  }
  return ok(packages);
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

async function manifestIn(candidate: Files, dir: string): Promise<Outcome<Fields | undefined>> {
  const path = posix.join(dir, "package.json");
  const text = await candidate.read(path);
  return text === undefined ? ok(undefined) : parseJsonObject(text, path, INVALID);
}

async function workspacePatterns(candidate: Files): Promise<Outcome<string[]>> {
  const [pnpm, root] = await Promise.all([pnpmPatterns(candidate), manifestIn(candidate, ".")]);
  if (!pnpm.ok) return pnpm;
  // pnpm ignores the `workspaces` field, so its own list wins where both exist.
  if (pnpm.value !== undefined) return ok(pnpm.value);
  if (!root.ok) return root;
  const workspaces = root.value?.workspaces;
  return ok(stringsOf(isFields(workspaces) ? workspaces.packages : workspaces) ?? []);
}

async function pnpmPatterns(candidate: Files): Promise<Outcome<string[] | undefined>> {
  const text = await candidate.read(PNPM_WORKSPACE);
  if (text === undefined) return ok(undefined);
  const { parse } = await import("yaml");
  try {
    const value: unknown = parse(text, { logLevel: "error" });
    return ok(isFields(value) ? stringsOf(value.packages) : undefined);
  } catch (error) {
    const [reason] = (error as Error).message.split(/:?\n/);
    return failure(
      INVALID,
      `${PNPM_WORKSPACE} is not valid YAML: ${reason}`,
      `Correct the syntax of ${PNPM_WORKSPACE}, and commit it.`,
    );
  }
}

function manifestGlob(pattern: string): string {
  return posix.join("/", pattern, "package.json");
}
