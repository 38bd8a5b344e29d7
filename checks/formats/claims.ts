import { isCode, parseBody } from "./body/index.js";
import { readScript } from "./comments/script.js";

export interface Claim {
  line: number;
  /** What follows the marker. Absent when the marker does not have a line to itself. */
  pin?: string;
}

/** A file that holds none of these has no claim. */
export const CLAIM_TEXTS: readonly string[] = [":CLAIM", ":claim", ":Claim"];

const MARKER = String.raw`(?:VINAYA|AEG):CLAIM(?![\w-]):?`;
const IN_HTML = new RegExp(String.raw`^<!--\s*${MARKER}(.*)-->$`, "is");
const IN_LONG_HTML = new RegExp(String.raw`(?:<!--|^)[ \t]*${MARKER}`, "i");
const IN_SCRIPT = new RegExp(String.raw`(?:\/\/|\*)[ \t]*${MARKER}`, "i");
const TO_LINE_END = new RegExp(String.raw`(?:<!--|\/\/|\*|^)[ \t]*${MARKER}.*`, "gim");

/** The markers outside code. Throws `CannotJudge` past the limits of `parseBody`. */
export function claimsInMarkdown(text: string): Claim[] {
  if (text.search(TO_LINE_END) === -1) return [];
  const { lines, comments } = parseBody(text);
  const claims = new Map<number, Claim>();
  for (const { text: comment, start } of comments) {
    const [, pin] = IN_HTML.exec(comment) ?? [];
    if (pin === undefined) continue;
    const { number: line, text: whole, contentAt } = start.line;
    const alone = !claims.has(line) && whole.slice(contentAt).trim() === comment;
    claims.set(line, { line, pin: alone ? pin.trim() : undefined });
  }
  return lines.flatMap((line) => {
    const marker = IN_LONG_HTML.exec(line.text);
    const hidden = marker && !isCode(line) && line.prose[marker.index + marker[0].length - 1] === " ";
    return claims.get(line.number) ?? (hidden ? { line: line.number } : []);
  });
}

/** The markers in the comments of JavaScript or TypeScript. */
export function claimsInScript(text: string): Claim[] {
  const script = readScript(text);
  let offset = 0;
  return text.split("\n").flatMap((row, index): Claim | [] => {
    const start = offset;
    offset += row.length + 1;
    const marker = IN_SCRIPT.exec(row);
    if (marker === null || !script.inComment(start + marker.index)) return [];
    const line = index + 1;
    if (/^\s*(?:\/\*?)?$/.test(row.slice(0, marker.index))) {
      const rest = row.slice(marker.index + marker[0].length).trim();
      return { line, pin: marker[0].startsWith("*") ? rest.replace(/\*\/$/, "").trim() : rest };
    }
    // Further into a comment, the marker is only being talked about.
    return script.inComment(start + marker.index - 2) ? [] : { line };
  });
}

/** The text less its markers, so that none can bear itself or another out. */
export function withoutClaims(text: string): string {
  return text.replace(TO_LINE_END, "");
}
