import { cleanText } from "../../../../checks/kit/index.js";
import type { Env } from "../system/env.js";
import type { Repo } from "./repo.js";

const SCISSORS = "------------------------ >8 ------------------------";
/** What `core.commentChar=auto` chooses from. */
const AUTO_COMMENT_CHARS = "#;@!$%^&|:";

/** The message that git will store, given the file that it hands the commit-msg hook. */
export async function storedMessage(repo: Repo, file: Uint8Array, env: Env): Promise<string> {
  const text = cleanText(file);
  const comment = commentMark(repo, text);
  // Git sets this for its hooks when it opened no editor, and then keeps lines that look like comments.
  const edited = env.GIT_EDITOR !== ":";
  const setting = repo.config.get("commit.cleanup") ?? "default";
  const mode = setting === "default" ? (edited ? "strip" : "whitespace") : setting;

  const cut = edited ? `\n${text}`.indexOf(`\n${comment} ${SCISSORS}\n`) : -1;
  const input = cut === -1 ? text : text.slice(0, cut);
  if (mode === "verbatim") return input;
  const strip = mode === "strip" ? ["--strip-comments"] : [];
  return (
    await repo.git.bytes(["-c", `core.commentChar=${comment}`, "stripspace", ...strip], { input })
  ).toString();
}

function commentMark(repo: Repo, text: string): string {
  const setting = repo.config.get("core.commentstring") ?? repo.config.get("core.commentchar") ?? "#";
  if (setting !== "auto") return setting;
  // Git's own notes close the file or open the diff, and each starts with the character that it chose.
  const lines = text.trimEnd().split("\n");
  const mark = (lines.find((line) => line.endsWith(SCISSORS)) ?? lines.at(-1) ?? "").charAt(0);
  return mark !== "" && AUTO_COMMENT_CHARS.includes(mark) ? mark : "#";
}
