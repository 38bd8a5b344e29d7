/** A trailer with its folded lines joined by single spaces. */
export interface Trailer {
  key: string;
  value: string;
  /** Counts from 1. */
  line: number;
}

export interface CommitMessage {
  lines: string[];
  subject: string;
  /** The lines between the subject and the trailer block. */
  body: string[];
  trailers: Trailer[];
}

const TRAILER = /^([A-Za-z0-9-]+)[ \t]*:(.*)$/s;
const MADE_BY_GIT = ["Signed-off-by: ", "(cherry picked from commit "];

const isBlank = (line: string | undefined): boolean => !/[^ \t\r]/.test(line ?? "");

/** The first line that has text, without the white space around it. A BOM and a CR count as such. */
export function subjectOf(message: string): string {
  return /\S[^\n]*/.exec(message)?.[0].trimEnd() ?? "";
}

/**
 * Takes a message with LF line ends and no comments apart. The trailers are those that
 * `git interpret-trailers --parse --no-divider` finds, without a process for each message.
 */
export function parseCommitMessage(text: string): CommitMessage {
  const lines = text.split("\n");
  while (lines.length > 0 && isBlank(lines.at(-1))) lines.pop();
  const lastParagraph = lines.findLastIndex(isBlank) + 1;
  const found = lastParagraph === 0 ? undefined : trailerBlock(lines, lastParagraph);
  const trailersAt = found === undefined ? lines.length : lastParagraph;
  return {
    lines,
    subject: lines[0] ?? "",
    body: lines.slice(1, trailersAt),
    trailers: found ?? [],
  };
}

function trailerBlock(lines: readonly string[], start: number): Trailer[] | undefined {
  const trailers: Trailer[] = [];
  let [counted, prose, hasGitsOwn] = [0, 0, false];
  let last: "trailer" | "note" | "prose" = "prose";
  for (const [at, text] of lines.slice(start).entries()) {
    const [, key, value = ""] = TRAILER.exec(text) ?? [];
    const isGitsOwn = MADE_BY_GIT.some((prefix) => text.startsWith(prefix));
    const open = trailers.at(-1);
    if (/^[ \t]/.test(text) && last !== "prose") {
      if (last === "trailer" && open) open.value = `${open.value} ${text.trimStart()}`;
      continue;
    }
    last = key !== undefined ? "trailer" : isGitsOwn ? "note" : "prose";
    hasGitsOwn ||= isGitsOwn;
    if (last === "prose") prose++;
    else counted++;
    if (key !== undefined) trailers.push({ key, value, line: start + at + 1 });
  }
  // Beside a line of its own making, git puts up with three lines of prose for each trailer.
  if (counted === 0 || (prose > 0 && !(hasGitsOwn && counted * 3 >= prose))) return undefined;
  return trailers.map((trailer) => ({ ...trailer, value: trailer.value.trim() }));
}

/** The values of a key in any letter case, in order. An empty one counts as absent. */
export function trailerValues({ trailers }: CommitMessage, key: string): string[] {
  const wanted = key.toLowerCase();
  return trailers.flatMap((trailer) =>
    trailer.key.toLowerCase() === wanted && trailer.value ? [trailer.value] : [],
  );
}
