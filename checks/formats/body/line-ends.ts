/** Without a BOM, and with LF for every line end. To Markdown, unlike git, a CR alone is one too. */
export function withLf(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The line end for lines that are added to a text. A CR alone is none to git, and would run into an LF below it. */
export function lineEndOf(text: string): string {
  return /[\r\n]/.exec(text)?.[0] === "\r" ? "\r\n" : "\n";
}
