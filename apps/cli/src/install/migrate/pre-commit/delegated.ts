// Hooks that go on running through pre-commit.
import { execa } from "execa";
import type { Repo } from "../../../git/repo.js";
import type { CheckFields } from "../../../policy/schema.js";
import { commandOf, scriptWith } from "../commands.js";

export const CONFIG = ".pre-commit-config.yaml";
export const FILE_STAGES: readonly string[] = ["pre-commit", "pre-merge-commit", "pre-push"];

/** How git's arguments reach pre-commit in each of the other stages. */
export const ARGUMENTS: Readonly<Record<string, string>> = {
  "commit-msg": '--commit-msg-filename "$1"',
  "prepare-commit-msg":
    '--commit-msg-filename "$1" --prepare-commit-message-source "$2" --commit-object-name "$3"',
  "post-checkout": '--from-ref "$1" --to-ref "$2" --checkout-type "$3"',
  "post-commit": "",
  "post-merge": '--is-squash-merge "$1"',
  "post-rewrite": '--rewrite-command "$1"',
  "pre-rebase": '--pre-rebase-upstream "$1" --pre-rebase-branch "$2"',
};

export function delegatedCheck(id: string, stage: string): CheckFields {
  const call = ["pre-commit", "run", id, ...(stage === "pre-commit" ? [] : ["--hook-stage", stage])];
  if (FILE_STAGES.includes(stage)) return { run: commandOf([...call, "--files"], "{files}"), fix: true };
  // Given no files, pre-commit would take the unstaged edits out of the tree for a while.
  const script = `${commandOf(call)} --files ${CONFIG} ${ARGUMENTS[stage]}`.trim();
  return { ...scriptWith(script, "sh", "{args}"), inPlace: true };
}

/**
 * Which of the hooks belong to a stage, or `undefined` when pre-commit cannot say. A hook's own repository
 * may set its stages, so the config alone does not tell. All hooks are skipped, and none is installed.
 */
export async function hooksInStage(
  repo: Repo,
  ids: readonly string[],
  stage: string,
): Promise<string[] | undefined> {
  const flags = ["--hook-stage", stage, "--verbose", "--color=never", "--commit-msg-filename", CONFIG];
  const { failed, stdout } = await execa("pre-commit", ["run", ...flags, "--files", CONFIG], {
    cwd: repo.root,
    env: { SKIP: ids.join(",") },
    stdin: "ignore",
    reject: false,
    timeout: 120_000,
  });
  return failed ? undefined : [...stdout.matchAll(/^- hook id: (.+)$/gm)].map(([, id = ""]) => id);
}
