// The lines that git writes around a conflict, in its default, diff3 and zdiff3 styles.

export interface ConflictMarker {
  line: number;
  /** The seven characters, without the label that follows them. */
  marker: string;
}

const MARKER = /^(?:(?:<{7}|>{7}|\|{7})(?=\s|$)|={7}(?=\s*$))/;
const ANY_MARKER = /^(?:<{7}|>{7}|\|{7}|={7})/m;
const PROSE = /\.(?:md|mdx|markdown|qmd|rmd|rst|adoc|asciidoc|txt|text)$/i;
const PROSE_WITHOUT_ENDING = /(?:^|\/)[A-Z][A-Z_-]*$/;
const SHORT_TITLE = /^\p{L}[\p{L}\d ]{0,6}\s*$/u;

/**
 * Outside a conflict, a row of `=` may underline a heading and a row of `|` may be part of a table. `path`
 * says whether the text is prose, where they are taken for that.
 */
export function conflictMarkers(text: string, path: string): ConflictMarker[] {
  if (!ANY_MARKER.test(text)) return [];
  const lines = text.split("\n");
  const isProse = PROSE.test(path) || PROSE_WITHOUT_ENDING.test(path);
  const isOrnament = ({ line, marker }: ConflictMarker): boolean =>
    isProse || (marker === "=======" && [line - 2, line].some((at) => SHORT_TITLE.test(lines[at] ?? "")));

  const found: ConflictMarker[] = [];
  const enclosed = new Set<ConflictMarker>();
  let opened: number | undefined;
  for (const [at, line] of lines.entries()) {
    const marker = MARKER.exec(line)?.[0];
    if (marker === undefined) continue;
    if (marker === "<<<<<<<") opened ??= found.length;
    if (marker === ">>>>>>>" && opened !== undefined) {
      for (const inner of found.slice(opened)) enclosed.add(inner);
      opened = undefined;
    }
    found.push({ line: at + 1, marker });
  }
  return found.filter((one) => /^[<>]/.test(one.marker) || enclosed.has(one) || !isOrnament(one));
}
