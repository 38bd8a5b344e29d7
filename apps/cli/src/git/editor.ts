import { execa } from "execa";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { interruptible } from "../system/interrupt.js";
import type { Repo } from "./repo.js";

/** Opens a file in the editor that git would use, and waits for it to close. */
export async function editFile(repo: Repo, path: string): Promise<Outcome<void>> {
  const editor = await repo.git.text(["var", "GIT_EDITOR"]);
  // The setting is shell text, and Ctrl-C belongs to the editor while it runs.
  const { failed } = await interruptible(() =>
    execa("sh", ["-c", `${editor} "$@"`, editor, path], { cwd: repo.root, stdio: "inherit", reject: false }),
  );
  if (!failed) return ok(undefined);
  return failure(
    "editor-failed",
    `The editor (${editor}) did not end well.`,
    `Choose one with git config core.editor, or edit the file yourself: ${path}`,
  );
}
