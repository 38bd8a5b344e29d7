import { join } from "node:path";
import type { Repo } from "../../git/repo.js";
import { Git } from "../../git/run.js";
import { isFolder } from "../../system/files.js";
import { readArguments } from "../arguments.js";
import type { GitCall } from "../shell/types.js";
import type { Scene } from "../types.js";
import type { FileChange } from "./changes.js";
import { physical } from "./physical.js";
import { changesByProgram, type Locate } from "./programs.js";

/** A file that is named counts as it is. What a folder or a pattern comes to, git is asked. */
export async function changesByGit(
  { subcommand, args, cwd }: GitCall,
  locate: Locate,
  scene: Scene,
): Promise<FileChange[]> {
  if (!["mv", "rm", "checkout", "restore"].includes(subcommand)) return [];
  const { has, values, operands } = readArguments(args, {
    source: "s",
    b: "b",
    B: "B",
    orphan: "",
    conflict: "",
  });
  if (has("n", "dry-run", "b", "B", "orphan", "h", "help")) return [];
  if (subcommand === "mv") return changesByProgram("mv", args, locate);
  if (subcommand === "restore" && has("S", "staged") && !has("W", "worktree")) return [];

  const place = cwd === undefined || !isFolder(cwd) ? undefined : await scene.at(cwd);
  const repo = place?.ok ? place.value?.repo : undefined;
  const opensWithPath = args.find(({ text }) => text === "--" || !text.startsWith("-"))?.text === "--";
  const named = subcommand === "checkout" && !opensWithPath ? operands[0] : values("source").at(-1);
  const source = named && (await repo?.objects.commitId(named.text));
  const specs = subcommand === "checkout" && source !== undefined ? operands.slice(1) : operands;

  const files = (await locate(specs)).filter((path) => !isFolder(path)).map((path) => physical(path, false));
  const question =
    subcommand === "rm"
      ? ["ls-files", "--full-name"]
      : ["diff", "--name-only", "--no-relative", "--no-renames", ...(source ? [source] : [])];
  const matched =
    repo && cwd && specs.length > 0
      ? await listed(
          repo,
          cwd,
          question,
          specs.map(({ text }) => text),
        )
      : [];
  return [...files, ...matched].map((path) => ({ path }));
}

/** The absolute paths that git names. Where it refuses the pathspecs, it will refuse the agent too. */
export async function listed(
  repo: Repo,
  cwd: string,
  question: readonly string[],
  specs: readonly string[],
): Promise<string[]> {
  const args = ["-c", "diff.autoRefreshIndex=false", ...question, "-z", "--", ...specs];
  const { exitCode, stdout } = await new Git(cwd, repo.git.env).attempt(args);
  const paths = exitCode === 0 ? stdout.toString().split("\0").slice(0, -1) : [];
  return paths.map((path) => join(repo.root, path));
}
