// GitLab obeys a line such as `/close` or `/merge` in a description or comment, with the rights of the token.
import { BlockScanner } from "../../../../../checks/formats/body/blocks.js";
import { CannotJudge, type Failure, failure } from "../../../../../checks/kit/outcome.js";
import { cleanText } from "../../../../../checks/kit/text.js";

/** Any word, since each release knows more commands. A path such as `/usr/bin` is none. */
const COMMAND = /^\/\w+(?=\s|$)/;
/** After these, GitLab's idea of where a fence ends may differ from the scanner's. */
const UNMODELLED = /^\s*(>>>|\$\$|<(pre|script|style|textarea|\?|![^-]))/i;

/** The indexes of the lines that GitLab might obey. It deletes every CR before it looks. */
function commandLines(text: string): number[] {
  const lines = text.replaceAll("\r", "").split("\n");
  const first = lines.findIndex((line) => line.trim() !== "");
  return lines.flatMap((line, at) => (COMMAND.test(at === first ? line.trimStart() : line) ? [at] : []));
}

/** The lines inside closed fences of three backticks at the margin, which every release leaves alone. */
function fencedLines(lines: readonly string[]): Set<number> {
  const scanner = new BlockScanner();
  const fenced = new Set<number>();
  let opened: number | undefined;
  let inHtml = false;
  try {
    for (const [at, line] of lines.entries()) {
      const { kind } = scanner.next(at === 0 ? cleanText(line) : line);
      if (kind === "fence-open" ? inHtml : kind !== "fenced" && UNMODELLED.test(line)) break;
      if (kind === "blank" || kind === "text")
        inHtml = kind === "text" && (inHtml || line.trimStart().startsWith("<"));
      if (kind === "fence-open") opened = /^```(?!`)/.test(line) ? at : undefined;
      if (kind === "fence-close" && opened !== undefined) {
        if (line !== "```") break;
        for (let inside = opened + 1; inside < at; inside += 1) fenced.add(inside);
      } else if (line.startsWith("```") && opened !== at) {
        // Older releases pair such lines up, whatever is around them.
        break;
      }
    }
  } catch (error) {
    if (!(error instanceof CannotJudge)) throw error;
  }
  return fenced;
}

/** For text that a person wrote, which is sent unchanged or not at all. */
export function refuseQuickActions(text: string): Failure | undefined {
  const suspects = commandLines(text);
  if (suspects.length === 0) return undefined;
  const lines = text.replaceAll("\r", "").split("\n");
  const fenced = fencedLines(lines);
  const at = suspects.find((index) => !fenced.has(index));
  if (at === undefined) return undefined;
  const command = COMMAND.exec(lines[at]?.trimStart() ?? "")?.[0].slice(0, 40);
  return failure(
    "body-quick-action",
    `A line of the text starts with ${command}, which GitLab may carry out as a quick action.`,
    "To keep it as text, put a backslash before the slash. To have it carried out, do that on GitLab.",
  );
}

/** For text that Vinaya puts together. Outside code, Markdown shows `\/` as a slash. */
export function defuseQuickActions(text: string): string {
  const suspects = new Set(commandLines(text));
  return text
    .split("\n")
    .map((line, at) => (suspects.has(at) ? line.replace("/", "\\/") : line))
    .join("\n");
}
