import { Cursor } from "./cursor.js";
import { refuseIfTooDeep } from "./limits.js";

export type LineKind =
  | "blank"
  | "text"
  | "heading"
  | "underline"
  | "divider"
  | "comment"
  | "fence-open"
  | "fenced"
  | "fence-close"
  | "indented";

/** The part that one line plays in the Markdown around it. */
export interface Shape {
  kind: LineKind;
  /** Whether it belongs to the same paragraph, comment or fence as the line above. */
  continues: boolean;
  /** Where the content begins, after indentation and the marks of lists and quotes. */
  contentAt: number;
  /** How many list items and quotes hold it. */
  depth: number;
  quoted: boolean;
  opensItem: boolean;
  /** From 1 to 6, on a heading and on its underline. */
  level?: number;
}

type Container = { type: "quote" } | { type: "item"; width: number; empty: boolean };
type OpenBlock = { type: "paragraph" | "comment" } | { type: "fence"; mark: string };
type Leaf = Pick<Shape, "kind" | "level"> & { continues?: boolean };

const HEADING = /#{1,6}(?=[ \t]|$)/y;
const UNDERLINE = /(?:=+|-+)[ \t]*$/y;
const DIVIDER = /(?:(?:-[ \t]*){2}-[- \t]*|(?:\*[ \t]*){2}\*[* \t]*|(?:_[ \t]*){2}_[_ \t]*)$/y;
const FENCE_OPEN = /`{3,}(?!`)(?=[^`]*$)|~{3,}/y;
const FENCE_CLOSE = /(`+|~+)[ \t]*$/y;
const COMMENT_OPEN = /<!--/y;
const ITEM = /(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)/y;
/** Only these may cut a paragraph short, so that a wrapped line starting with `2024.` is no list. */
const INTERRUPTING_ITEM = /(?:[-+*]|1[.)])(?=[ \t]+[^ \t])/y;

/**
 * CommonMark's block structure, fed one line at a time. Of the HTML blocks it knows only comments.
 * `marked` would do the job, but takes quadratic time on a list item with many unindented lines.
 */
export class BlockScanner {
  private containers: Container[] = [];
  private open: OpenBlock | undefined;
  private lineNumber = 0;

  /** Whether a fence or comment would swallow anything that was added after the last line. */
  get unclosed(): boolean {
    return this.containers.length === 0 && this.open !== undefined && this.open.type !== "paragraph";
  }

  next(text: string): Shape {
    this.lineNumber++;
    const cursor = new Cursor(text);
    const kept = this.continueContainers(cursor);
    const inside = kept === this.containers.length;
    const literal = inside ? this.continueLiteral(cursor, text) : undefined;
    if (literal !== undefined) return this.shape(literal, cursor, []);

    const inParagraph = this.open?.type === "paragraph";
    const underline = inside && inParagraph ? cursor.match(UNDERLINE) : undefined;
    if (underline !== undefined) {
      this.open = undefined;
      return this.shape({ kind: "underline", level: underline[0].startsWith("=") ? 1 : 2 }, cursor, []);
    }

    const opened = this.openContainers(cursor, kept, inside && inParagraph);
    const leaf = this.openLeaf(cursor, text, inParagraph && opened.length === 0);
    // A paragraph's later lines may leave out the marks of the lists and quotes that hold it.
    if (!leaf.continues && (!inside || opened.length > 0)) {
      this.containers = [...this.containers.slice(0, kept), ...opened];
    }
    return this.shape(leaf, cursor, opened);
  }

  private continueContainers(cursor: Cursor): number {
    const ended = this.containers.findIndex((container) => {
      if (container.type === "quote") return !cursor.enterQuote();
      if (cursor.atEnd) return container.empty;
      if (!cursor.continueItem(container.width)) return true;
      container.empty = false;
      return false;
    });
    return ended === -1 ? this.containers.length : ended;
  }

  private continueLiteral(cursor: Cursor, text: string): Leaf | undefined {
    if (this.open?.type === "comment") {
      if (text.includes("-->", cursor.at)) this.open = undefined;
      return { kind: "comment", continues: true };
    }
    if (this.open?.type !== "fence") return undefined;
    const closes = cursor.match(FENCE_CLOSE)?.[1]?.startsWith(this.open.mark);
    if (closes) this.open = undefined;
    return { kind: closes ? "fence-close" : "fenced", continues: true };
  }

  private openContainers(cursor: Cursor, depth: number, interrupting: boolean): Container[] {
    const opened: Container[] = [];
    for (;;) {
      refuseIfTooDeep(depth + opened.length, this.lineNumber);
      if (cursor.enterQuote()) {
        opened.push({ type: "quote" });
        continue;
      }
      const mark = cursor.match(interrupting && opened.length === 0 ? INTERRUPTING_ITEM : ITEM);
      if (mark === undefined || cursor.match(DIVIDER)) return opened;
      opened.push({ type: "item", width: cursor.openItem(mark[0].length), empty: cursor.atEnd });
    }
  }

  private openLeaf(cursor: Cursor, text: string, inParagraph: boolean): Leaf {
    this.open = undefined;
    if (cursor.atEnd) return { kind: "blank" };
    if (cursor.indented && !inParagraph) return { kind: "indented" };
    if (cursor.match(DIVIDER)) return { kind: "divider" };
    const hashes = cursor.match(HEADING);
    if (hashes !== undefined) return { kind: "heading", level: hashes[0].length };
    const fence = cursor.match(FENCE_OPEN);
    if (fence !== undefined) {
      this.open = { type: "fence", mark: fence[0] };
      return { kind: "fence-open" };
    }
    if (cursor.match(COMMENT_OPEN)) {
      if (!text.includes("-->", cursor.at)) this.open = { type: "comment" };
      return { kind: "comment" };
    }
    this.open = { type: "paragraph" };
    return { kind: "text", continues: inParagraph };
  }

  private shape(leaf: Leaf, cursor: Cursor, opened: readonly Container[]): Shape {
    return {
      kind: leaf.kind,
      level: leaf.level,
      continues: leaf.continues ?? false,
      contentAt: cursor.at,
      depth: this.containers.length,
      quoted: this.containers.some(({ type }) => type === "quote"),
      opensItem: opened.at(-1)?.type === "item",
    };
  }
}
