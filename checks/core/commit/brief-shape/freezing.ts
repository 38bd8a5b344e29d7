import { briefMarker } from "../../../formats/frozen-brief.js";

/** Node is the one hashing tool that every user of Vinaya has. */
export const HASH_COMMAND = String.raw`node -p 'require("crypto").createHash("sha256").update(new TextDecoder().decode(fs.readFileSync("brief.md")).replaceAll("\r\n","\n").trimEnd()+"\n").digest("hex")'`;

/** The comment that puts a brief in force, as the end of a hint. */
export function howToFreeze(issue: number, version: number, hash?: string): string {
  const comment = `a principal must post a new comment on Issue #${issue} and leave it unedited: first the line \`${briefMarker(version)}\`, then the line \`Brief hash: ${hash ?? "<sha256>"}\`, and the brief right below.`;
  if (hash !== undefined) return comment;
  return `${comment} With the brief saved as brief.md, this prints the hash: \`${HASH_COMMAND}\``;
}
