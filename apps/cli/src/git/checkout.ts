// What installing asks of git about the files on disk and in the index.
import { resolve } from "node:path";
import type { Repo } from "./repo.js";

/** Every path in the index, with the mode that a commit would record. */
export async function indexModes(repo: Repo): Promise<Map<string, string>> {
  const rows = await repo.git.fields(["ls-files", "-z", "--stage"]);
  return new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.slice(0, 6)]));
}

/** Those of the paths that `git add` would refuse without `--force`. */
export async function ignoredAmong(repo: Repo, paths: readonly string[]): Promise<string[]> {
  const input = paths.map((path) => `${path}\0`).join("");
  const { stdout } = await repo.git.attempt(["check-ignore", "-z", "--stdin", "--no-index"], { input });
  return stdout.toString().split("\0").slice(0, -1);
}

export async function stageExecutable(repo: Repo, path: string): Promise<void> {
  await repo.git.bytes(["update-index", "--add", "--chmod=+x", "--", path]);
}

export async function dropFromIndex(repo: Repo, path: string): Promise<void> {
  await repo.git.bytes(["update-index", "--force-remove", "--", path]);
}

/** The folder that `core.hooksPath` sends git to, when that is set. */
export async function divertedHooksFolder(repo: Repo): Promise<string | undefined> {
  if (!repo.config.has("core.hookspath")) return undefined;
  return resolve(repo.root, await repo.git.text(["config", "--type=path", "--get", "core.hooksPath"]));
}

/** `local`, `global`, `system`, `worktree` or `command`. */
export async function scopeOfSetting(repo: Repo, key: string): Promise<string> {
  const [scope = "local"] = await repo.git.fields(["config", "-z", "--show-scope", "--get", key]);
  return scope;
}

/** Sets one of this clone's own settings, or with no value unsets it. */
export async function writeSetting(repo: Repo, key: string, value?: string): Promise<void> {
  await repo.git.bytes(["config", "--local", ...(value === undefined ? ["--unset", key] : [key, value])]);
}
