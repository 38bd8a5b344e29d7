/** Text as checks read it: no BOM, and LF line ends. */
export function cleanText(input: string | Uint8Array): string {
  const text = typeof input === "string" ? input.replace(/^\uFEFF/, "") : new TextDecoder().decode(input);
  return text.replaceAll("\r\n", "\n");
}

/** One shell word that stays text, for a command that a hint tells someone to type. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A path that no program mistakes for an option. */
export function pathArgument(path: string): string {
  return path.startsWith("-") ? `./${path}` : path;
}

/** `a, b, c and 4 more`, so that a message stays short whatever the size of the change. */
export function shortList(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The source of a regular expression that matches this text and nothing else. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** `1 file`, `2 files`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The items of `a, b,c`. */
export function commaList(text: string | undefined): string[] {
  return (text ?? "")
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The number of an Issue or a pull request, as a variable gives it. */
export function numberIn(text = ""): number | undefined {
  return /^[1-9]\d{0,9}$/.test(text.trim()) ? Number(text) : undefined;
}

/** A run of backticks that nothing in the text can close, for Markdown's code spans and fences. */
export function backticksFor(text: string, least = 1): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
