import { parseCommitMessage } from "../../../../checks/formats/commit-message.js";

const SKIP = "Discipline: skip due to rebase";

/** The message with the skip trailer added, and every line that it had. */
export function withSkipTrailer(message: string): string {
  const { lines, trailers } = parseCommitMessage(message);
  // The first of a repeated key is the one that counts.
  const rival = trailers.find(({ key }) => key.toLowerCase() === "discipline");
  const added = trailers.length > 0 ? [SKIP] : ["", SKIP];
  return `${lines.toSpliced(rival ? rival.line - 1 : lines.length, 0, ...added).join("\n")}\n`;
}
