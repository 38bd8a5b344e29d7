import type * as Bash from "unbash";
import { MAX_DEPTH, tooDeep, Unreadable } from "./limits.js";

export type Parser = Pick<typeof Bash, "parse" | "forEachChild">;

/** Parses a script and all that is nested in it. Throws `Unreadable` at the first error. */
export function survey(bash: Parser, text: string): { tree: Bash.ParsedScript; comments: string[] } {
  const found: string[][] = [];

  function visitScript(script: Bash.ParsedScript, outer: string, depth: number): void {
    const [error] = script.errors ?? [];
    if (error) throw new Unreadable(error.message);
    const source = script.source ?? outer;
    const spans: Span[] = [];
    const visit = (node: Bash.SyntaxNode, level: number): void => {
      const inner = level + (/^(Script|CompoundList)$/.test(node.type) ? 1 : 0);
      if (inner > MAX_DEPTH) throw tooDeep();
      if (node.type === "Script") {
        visitScript(node, source, inner);
        return;
      }
      const span = textSpan(node);
      if (span) spans.push(span);
      bash.forEachChild(node, (child) => visit(child, inner));
    };
    for (const statement of script.commands) visit(statement, depth);
    found.push(commentsOf(script, source, spans));
  }

  const tree = bash.parse(text);
  visitScript(tree, text, 0);
  return { tree, comments: found.flat() };
}
type Span = { pos: number; end: number };

/** The parser drops comments, so they are looked for between the words and heredocs that it found. */
function commentsOf(script: Bash.ParsedScript, source: string, words: readonly Span[]): string[] {
  const comments: string[] = [];
  let from = script.pos;
  for (const { pos, end } of [...words.toSorted((a, b) => a.pos - b.pos), { pos: script.end, end: 0 }]) {
    for (const [comment] of source.slice(from, pos).matchAll(/#[^\n]*/g))
      comments.push(comment.slice(1).trim());
    from = Math.max(from, end);
  }
  return comments;
}

/** The stretch of a node in which a `#` starts no comment of the script around it. */
function textSpan(node: Bash.SyntaxNode): Span | undefined {
  if (node.type === "HereDoc") return { pos: node.body.pos, end: node.closing?.end ?? node.body.end };
  return /^(Word|Assignment|HereDocDelimiter|Arithmetic(?!For))/.test(node.type) ? node : undefined;
}
