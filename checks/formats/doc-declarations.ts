import { DASH, proseLines } from "./body/index.js";
import { composed } from "./composed.js";

export type DeclarationKind = "ack" | "neutral" | "unchanged";

export interface Declaration {
  kind: DeclarationKind;
  /** What follows the colon. Only a known pointer can tell where the note starts, as both may hold a dash. */
  value: string;
}

const LABEL =
  /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?[*_]{0,3}doc-(ack|neutral|unchanged)[*_]{0,3}:(?:[*_]{1,3}(?=\s))?/i;
const NOTE = new RegExp(`^\\s*${DASH}[\\s*_]*[^\\s*_]`);
const WRAPPINGS = [
  ["", ""],
  ["`", "`"],
  ["<", ">"],
  ['"', '"'],
];

/** The `Doc-ack`, `Doc-neutral` and `Doc-unchanged` lines of a body. */
export async function parseDeclarations(body: string): Promise<Declaration[]> {
  return (await proseLines(body)).flatMap((line) => {
    const [label, kind] = LABEL.exec(line) ?? [];
    if (label === undefined || kind === undefined) return [];
    return [
      { kind: kind.toLowerCase() as DeclarationKind, value: composed(line.slice(label.length).trim()) },
    ];
  });
}

/** Whether one of the declarations is of this kind, names exactly this pointer and has a note. */
export function declares(
  declarations: readonly Declaration[],
  kind: DeclarationKind,
  pointer: string,
): boolean {
  const spellings = WRAPPINGS.map(([open, close]) => `${open}${composed(pointer)}${close}`);
  return declarations.some(
    (declaration) =>
      declaration.kind === kind &&
      spellings.some(
        (spelling) =>
          declaration.value.startsWith(spelling) && NOTE.test(declaration.value.slice(spelling.length)),
      ),
  );
}

export function declarationLine(kind: DeclarationKind, pointer: string, note: string): string {
  return `Doc-${kind}: ${pointer} - ${note}`;
}
