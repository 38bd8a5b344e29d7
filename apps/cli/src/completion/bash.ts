// Bash cuts words at `:` and `=`, and inserts a reply as it stands. So the line is split, and replies quoted, here.
import { splitWords } from "../policy/words.js";

/** No argument can hold this, and it keeps an empty last word from vanishing. */
const CURSOR = "\0";

interface Typed {
  /** Without their quotes. The last is the one at the cursor. */
  words: string[];
  /** The quote that is still open, or the empty string. */
  quote: string;
}

export function readLine(line: string): Typed {
  for (const quote of ["", '"', "'"]) {
    const split = splitWords(line + CURSOR + quote);
    if (split.ok) return { words: split.value.map((word) => word.replace(CURSOR, "")), quote };
  }
  return { words: [], quote: "" };
}

/** What to put in place of `piece`, the end of the line that bash takes for the current word. */
export function bashReplies(candidates: readonly string[], line: string, piece: string): string[] {
  const { words, quote } = readLine(line);
  const kept = readLine(line.slice(0, line.length - piece.length)).words.at(-1) ?? "";
  return candidates
    .filter((candidate) => candidate.startsWith(words.at(-1) ?? ""))
    .map((candidate) => escaped(candidate.slice(kept.length), quote));
}

function escaped(text: string, quote: string): string {
  if (quote === "'") return text.replaceAll("'", "'\\''");
  // Between double quotes nothing keeps `!` from the history.
  if (quote === '"') return text.replace(/["$`\\]/g, "\\$&").replaceAll("!", '"\\!"');
  return text.replace(/[^\w%+=:,./\P{ASCII}-]/gu, "\\$&");
}
