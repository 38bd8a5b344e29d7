import { cleanText, type Message } from "../../../../checks/kit/index.js";
import type { Repo } from "./repo.js";

const SCISSORS = "------------------------ >8 ------------------------";
/** What `core.commentChar=auto` chooses from. */
const AUTO_COMMENT_CHARS = "#;@!$%^&|:";

export interface Writing {
  /** Git drops comments only from a message that went through an editor. */
  edited: boolean;
  /** The value of `--cleanup`. */
  cleanup?: string;
}

/** The message that git will store, given what it hands the commit-msg hook. It does what `git stripspace` would. */
export function storedMessage(
  repo: Repo,
  written: Uint8Array | string,
  { edited, cleanup }: Writing,
): Pick<Message, "text" | "comments" | "commentMark"> {
  const whole = cleanText(written);
  const mark = commentMark(repo, whole);
  const setting = cleanup ?? repo.config.get("commit.cleanup") ?? "default";
  const mode = setting === "default" ? (edited ? "strip" : "whitespace") : setting;

  const cut = edited ? `\n${whole}`.indexOf(`\n${mark} ${SCISSORS}\n`) : -1;
  const kept = cut === -1 ? whole : whole.slice(0, cut);
  if (mode === "verbatim") return { text: kept, comments: [], commentMark: mark };
  const isDropped = (line: string): boolean => mode === "strip" && line.startsWith(mark);
  const all = kept.split("\n");
  const lines = all.filter((line) => !isDropped(line)).map(withoutBlankEnd);
  const text = lines
    .filter((line, at) => line !== "" || lines[at - 1])
    .join("\n")
    .replace(/\n?$/, "\n");
  const comments = all.filter(isDropped).map((line) => line.slice(mark.length).trim());
  return { text: text === "\n" ? "" : text, comments, commentMark: mark };
}

/** Only what git takes for white space, and in linear time. */
function withoutBlankEnd(line: string): string {
  let end = line.length;
  while (end > 0 && " \t\r".includes(line.charAt(end - 1))) end--;
  return line.slice(0, end);
}

/** Whether the commit that runs this hook replaces `HEAD`. */
export function isAmending(_repo: Repo): boolean {
  return false;
}

function commentMark(repo: Repo, text: string): string {
  const setting = repo.config.get("core.commentstring") ?? repo.config.get("core.commentchar") ?? "#";
  if (setting !== "auto") return setting;
  // Git's own notes close the file or open the diff, and each starts with the character that it chose.
  const lines = text.trimEnd().split("\n");
  const mark = (lines.find((line) => line.endsWith(SCISSORS)) ?? lines.at(-1) ?? "").charAt(0);
  return mark !== "" && AUTO_COMMENT_CHARS.includes(mark) ? mark : "#";
}
