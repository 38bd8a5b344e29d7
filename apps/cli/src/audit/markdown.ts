import { fenced } from "../output/github.js";
import { plain } from "../output/text.js";
import { hideTokens } from "../system/env.js";

const LONGEST_LINE = 500;
/** Two such blocks and the prose around them fit in GitHub's 65,536 characters. */
const LONGEST_BLOCK = 30_000;

/**
 * Lines that hold users' text, as a block that mentions nobody and formats nothing. No line starts with that
 * text, because GitLab obeys a line that starts with `/close` or the like.
 */
export function quoted(lines: readonly string[]): string {
  const kept: string[] = [];
  let room = LONGEST_BLOCK;
  for (const line of lines) {
    const whole = hideTokens(plain(line.replace(/\s/g, " ")), process.env);
    const shown =
      whole.length > LONGEST_LINE ? `${[...whole.slice(0, LONGEST_LINE)].slice(0, -1).join("")}…` : whole;
    room -= shown.length + "- \n".length;
    if (room < 0) break;
    kept.push(`- ${shown}`);
  }
  const left = lines.length - kept.length;
  return fenced([...kept, ...(left > 0 ? [`… and ${left} more`] : [])].join("\n"));
}
