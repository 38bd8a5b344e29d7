const TAB_STOP = 4;

/** Walks along the start of one line, past the indentation and marks of the lists and quotes that hold it. */
export class Cursor {
  /** The index of the next character that is not white space. */
  at = 0;
  private column = 0;
  /** The column at which the innermost list item or quote begins its content. It may fall inside a tab. */
  private margin = 0;

  constructor(private readonly text: string) {
    this.advance(0);
  }

  get atEnd(): boolean {
    return this.at === this.text.length;
  }

  /** Four columns of indentation make code, so nothing there can open or close a block. */
  get indented(): boolean {
    return this.column - this.margin >= TAB_STOP;
  }

  /** Tries a sticky pattern where a block could begin. */
  match(pattern: RegExp): RegExpExecArray | undefined {
    if (this.indented) return undefined;
    pattern.lastIndex = this.at;
    return pattern.exec(this.text) ?? undefined;
  }

  enterQuote(): boolean {
    if (this.indented || this.text[this.at] !== ">") return false;
    const afterMark = this.column + 1;
    this.advance(1);
    this.margin = Math.min(this.column, afterMark + 1);
    return true;
  }

  /** Steps over a list mark, and gives the indentation that the item's later lines need. */
  openItem(markLength: number): number {
    const outer = this.margin;
    const afterMark = this.column + markLength;
    this.advance(markLength);
    this.margin = this.atEnd || this.column - afterMark > TAB_STOP ? afterMark + 1 : this.column;
    return this.margin - outer;
  }

  continueItem(width: number): boolean {
    if (this.column - this.margin < width) return false;
    this.margin += width;
    return true;
  }

  private advance(count: number): void {
    this.at += count;
    this.column += count;
    for (; this.text[this.at] === " " || this.text[this.at] === "\t"; this.at++) {
      this.column += this.text[this.at] === " " ? 1 : TAB_STOP - (this.column % TAB_STOP);
    }
  }
}
