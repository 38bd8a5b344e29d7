// A commit as git stores it: headers, a blank line and the message.

interface CommitParts {
  /** With one character for each byte. One that goes on in lines that start with a space is in one piece. */
  headers: string[];
  tree: string;
  /** As recorded, so a shallow clone may lack them. */
  parents: string[];
  /** The committer's date, in seconds. */
  committedAt: number;
  /** That of the message, where it is not UTF-8. */
  encoding?: string;
  message: Buffer;
}

export function parseCommitObject(content: Buffer): CommitParts {
  const gap = content.indexOf("\n\n");
  const end = gap === -1 ? content.length : gap;
  const headers = content
    .toString("latin1", 0, end)
    .split(/\n(?! )/)
    .filter(Boolean);
  const values = (key: string): string[] =>
    headers.filter((header) => header.startsWith(`${key} `)).map((header) => header.slice(key.length + 1));
  return {
    headers,
    tree: values("tree")[0] ?? "",
    parents: values("parent"),
    committedAt: Number(values("committer")[0]?.split(" ").at(-2)) || 0,
    encoding: values("encoding")[0],
    message: content.subarray(end + 2),
  };
}

/** Git lets a commit name any encoding, and shows the bytes as they are if it does not know that one. */
export function decodeMessage({ message, encoding }: { message: Uint8Array; encoding?: string }): string {
  try {
    return new TextDecoder(encoding).decode(message);
  } catch {
    return new TextDecoder().decode(message);
  }
}
