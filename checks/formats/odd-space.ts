/** For a finding about a line that looks right: a sentence, with a space before it, on what cannot be seen in it. */
export function oddSpaceNote(line: string): string {
  const code = /(?! )[\p{Zs}\u200B]/u.exec(line)?.[0].charCodeAt(0).toString(16).toUpperCase();
  return code
    ? ` It holds the character U+${code.padStart(4, "0")}, which is no plain space. Type that part again.`
    : "";
}
