import type { Comment } from "../kit/index.js";
import { withLf } from "./body/line-ends.js";

export interface FrozenBrief {
  comment: Comment;
  version: number;
  /** The hash that the comment states, in lower case. */
  hash: string;
  text: string;
}

const HEADER = /^<!-- aeg:brief:v(\d+) -->[ \t]*\nBrief hash: ([\da-fA-F]{64})[ \t]*(?:\n|$)/;

/** The comment that freezes a brief. */
export async function briefComment(brief: string, version: number): Promise<string> {
  return `<!-- aeg:brief:v${version} -->\nBrief hash: ${await briefHash(brief)}\n${brief}`;
}

/** A forge may trim a comment or change its line ends, so the hash depends on neither. */
export async function briefHash(brief: string): Promise<string> {
  // Loaded late, since every commit starts these checks and few have a brief.
  const { createHash } = await import("node:crypto");
  return createHash("sha256")
    .update(`${withLf(brief).trimEnd()}\n`)
    .digest("hex");
}

/** The comments that have the form of a frozen brief, whoever wrote them. */
export function postedBriefs(comments: readonly Comment[]): FrozenBrief[] {
  return comments.flatMap((comment) => {
    const body = withLf(comment.body);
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
    .filter((brief) => !brief.comment.edited && isByOneOf(principals, brief))
    .sort((a, b) => a.version - b.version)
    .at(-1);
}

/** Whether the brief in force is this text, under the right hash. */
export async function isInForce(
  text: string,
  oldestFirst: readonly FrozenBrief[],
  principals: readonly string[],
): Promise<boolean> {
  const frozen = briefInForce(oldestFirst, principals);
  const hash = await briefHash(text);
  return frozen?.hash === hash && (await briefHash(frozen.text)) === hash;
}

/** An edited brief keeps its number, so that no two texts go by one version. */
export function nextVersion(posted: readonly FrozenBrief[], principals: readonly string[]): number {
  const versions = posted.filter((brief) => isByOneOf(principals, brief)).map(({ version }) => version);
  return Math.max(0, ...versions) + 1;
}

function isByOneOf(principals: readonly string[], { comment }: FrozenBrief): boolean {
  return principals.includes(comment.author?.toLowerCase() ?? "");
}
