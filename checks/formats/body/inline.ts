export interface Stretch {
  type: "span" | "comment";
  start: number;
  end: number;
}

/**
 * The code spans and HTML comments of one block, in order; whichever opens first holds the other.
 * In a block that `opensWithComment`, that comment needs no end.
 */
export function findStretches(text: string, opensWithComment: boolean): Stretch[] {
  if (!/`|<!--/.test(text)) return [];
  const stretches: Stretch[] = [];
  const closingRun = backtickRuns(text);
  const lastCommentEnd = text.lastIndexOf("-->");
  const opener = /\\[\\`<]|`+|<!--/g;
  for (let match = opener.exec(text); match !== null; match = opener.exec(text)) {
    const { 0: mark, index: start } = match;
    let end: number | undefined;
    if (mark.startsWith("`")) end = closingRun(mark.length, opener.lastIndex);
    else if (mark !== "<!--") continue;
    else if (lastCommentEnd > start) end = text.indexOf("-->", start) + "-->".length;
    else if (opensWithComment && stretches.length === 0) end = text.length;
    if (end === undefined) continue;
    stretches.push({ type: mark === "<!--" ? "comment" : "span", start, end });
    opener.lastIndex = end;
  }
  return stretches;
}

/** Indexes the runs by length, since searching afresh from each unmatched run would not be linear. */
function backtickRuns(text: string): (length: number, from: number) => number | undefined {
  const runs = new Map<number, { starts: number[]; passed: number }>();
  for (const { 0: run, index } of text.matchAll(/`+/g)) {
    const same = runs.get(run.length) ?? { starts: [], passed: 0 };
    same.starts.push(index);
    runs.set(run.length, same);
  }
  return (length, from) => {
    const same = runs.get(length);
    if (same === undefined) return undefined;
    while ((same.starts[same.passed] ?? from) < from) same.passed++;
    const start = same.starts[same.passed];
    return start === undefined ? undefined : start + length;
  };
}

/** Overwrites the stretches with the filler for their type, keeping every line's length. */
export function mask(
  text: string,
  stretches: readonly Stretch[],
  fillers: Partial<Record<Stretch["type"], string>>,
): string {
  let masked = "";
  for (const { type, start, end } of stretches) {
    const filler = fillers[type];
    if (filler === undefined) continue;
    masked += text.slice(masked.length, start) + text.slice(start, end).replace(/[^\n]/g, filler);
  }
  return masked + text.slice(masked.length);
}
