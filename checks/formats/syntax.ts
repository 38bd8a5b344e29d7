/** Why a text is not sound JSON or YAML. It quotes no value, since a broken file may hold a secret. */
export interface SyntaxFault {
  kind: "invalid" | "duplicate-key" | "too-complex";
  line: number;
  /** One sentence. */
  message: string;
}

/** Parsers recurse, and many run out of stack not far past this. */
export const MOST_DEPTH = 200;

/** Ends a parse: one slip throws the parser off for the rest of the text. */
export const STOP: Error = new Error("The fault is known.");

export function tooDeep(line: number): SyntaxFault {
  return { kind: "too-complex", line, message: `Values are nested more than ${MOST_DEPTH} levels deep.` };
}

export function duplicateKey(line: number, firstLine: number): SyntaxFault {
  return { kind: "duplicate-key", line, message: `A key repeats one on line ${firstLine}.` };
}
