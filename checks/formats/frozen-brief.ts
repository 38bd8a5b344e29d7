import { type Comment, cleanText } from "../kit/index.js";

export interface FrozenBrief {
  comment: Comment;
  version: number;
  /** The hash that the comment states, in lower case. */
  hash: string;
  text: string;
}

const HEADER = /^<!-- aeg:brief:v(\d+) -->[ \t]*\nBrief hash: ([\da-fA-F]{64})[ \t]*(?:\n|$)/;

export function briefMarker(version: number): string {
  return `<!-- aeg:brief:v${version} -->`;
}

/** A forge may trim a comment or change its line ends, so the hash depends on neither. */
export async function briefHash(brief: string): Promise<string> {
  // Loaded late, since every commit starts these checks and few have a brief.
  const { createHash } = await import("node:crypto");
  return createHash("sha256")
    .update(`${cleanText(brief).trimEnd()}\n`)
    .digest("hex");
}

/** The comments that have the form of a frozen brief, whoever wrote them. */
export function postedBriefs(comments: readonly Comment[]): FrozenBrief[] {
  return comments.flatMap((comment) => {
    const body = cleanText(comment.body);
    const [header, version, hash] = HEADER.exec(body) ?? [];
    if (header === undefined || hash === undefined) return [];
    return [{ comment, version: Number(version), hash: hash.toLowerCase(), text: body.slice(header.length) }];
  });
}

/** Of the briefs that a principal posted and nobody edited: the highest version, and of those the last. */
export function briefInForce(
  oldestFirst: readonly FrozenBrief[],
  principals: readonly string[],
): FrozenBrief | undefined {
  return oldestFirst
    .filter(({ comment }) => !comment.edited && principals.includes(comment.author?.toLowerCase() ?? ""))
    .sort((a, b) => a.version - b.version)
    .at(-1);
}
