import type { Comment } from "../kit/index.js";
import { isBlank, type Line, outsideAnchors, parseBody, placeBlock, withLf } from "./body/index.js";
import { formatEvidence } from "./evidence.js";

const MARKER = /^<!--\s*aeg:body-hash:([\da-f]{64})\s*-->$/i;

interface BodyMarker {
  comment: Comment;
  /** In lower case. */
  hash: string;
}

export function bodyMarker(hash: string): string {
  return `<!-- aeg:body-hash:${hash} -->`;
}

/** The digest of what a freeze holds fast. Throws `CannotJudge` past the limits of a body. */
export async function bodyHash(text: string): Promise<string> {
  // A first evidence block brings blank lines with it. With one put into every body, that makes no difference.
  const block = formatEvidence({ head: "", numstat: [], checks: [] });
  const body = parseBody(await placeBlock(withLf(text), "EVIDENCE", block));
  const outside = outsideAnchors(body, unticked);
  const kept = body.lines.flatMap((line, index) => {
    const rest = outside[index];
    return rest === undefined || (isBlank(rest) && !isBlank(line.text)) ? [] : [rest.trimEnd()];
  });
  const frozen = kept.join("\n").replace(/\n{3,}/g, "\n\n");
  const { createHash } = await import("node:crypto");
  return createHash("sha256").update(frozen.trim()).digest("hex");
}

function unticked({ text, contentAt, opensItem, kind }: Line): string {
  const ticked = opensItem && kind !== "indented" && /^\[x\](?:\s|$)/i.test(text.slice(contentAt));
  return ticked ? `${text.slice(0, contentAt)}[ ]${text.slice(contentAt + "[x]".length)}` : text;
}

/**
 * The comments that open with a marker, whoever wrote them. One further down does not count, since a reply
 * that quotes a hint must accept nothing.
 */
export function bodyMarkers(comments: readonly Comment[]): BodyMarker[] {
  return comments.flatMap((comment) => {
    const [first = ""] = comment.body.trimStart().split(/[\r\n]/, 1);
    const hash = MARKER.exec(first.trimEnd())?.[1]?.toLowerCase();
    return hash === undefined ? [] : [{ comment, hash }];
  });
}
