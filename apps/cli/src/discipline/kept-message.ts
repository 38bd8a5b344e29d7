import { basename } from "node:path";
import { shellWord } from "../../../../checks/kit/index.js";
import type { GateRequest } from "../gate/request.js";

/** The way back to a refused message that was typed in an editor. A plain `git commit` would overwrite it. */
export function keptMessageNote({ env, messageFile }: Pick<GateRequest, "env" | "messageFile">): string {
  // Git sets GIT_EDITOR so for its hooks when it opened no editor.
  if (env.VINAYA_HOST !== "hook" || env.GIT_EDITOR === ":") return "";
  if (messageFile === undefined || basename(messageFile) !== "COMMIT_EDITMSG") return "";
  return `To keep the message that you typed, add this to your next git commit: --edit --file ${shellWord(messageFile)}\n`;
}
