import { duplicateKey, MOST_DEPTH, STOP, type SyntaxFault, tooDeep } from "./syntax.js";

/** What a file may hold beyond JSON: nothing, comments, or comments and trailing commas. */
export type JsonDialect = "strict" | "comments" | "jsonc";

const MESSAGES: Readonly<Record<string, string>> = {
  InvalidSymbol: "This is no JSON value; text and keys need double quotes.",
  InvalidNumberFormat: "This number is malformed.",
  PropertyNameExpected: "A key in double quotes is missing.",
  ValueExpected: "A value is missing.",
  ColonExpected: "A colon is missing after the key.",
  CommaExpected: "A comma is missing before this value.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "There is more after the end of the JSON value.",
  InvalidCommentToken: "JSON has no comments.",
  UnexpectedEndOfComment: "This comment is never closed.",
  UnexpectedEndOfString: "This text lacks its closing quote.",
  UnexpectedEndOfNumber: "This number is cut short.",
  InvalidUnicode: "A \\u escape needs four hexadecimal digits.",
  InvalidEscapeCharacter: "This backslash starts no escape; write it twice.",
  InvalidCharacter: "A tab or another control character in a text must be escaped.",
};

/** The first syntax error, or else each repeated key. */
export async function jsonFaults(text: string, dialect: JsonDialect): Promise<SyntaxFault[]> {
  const { visit, printParseErrorCode } = await import("jsonc-parser");
  let faults: SyntaxFault[] = [];
  const open: Map<string, number>[] = [];
  let comma: { offset: number; line: number } | undefined;

  const stop = (fault: SyntaxFault): never => {
    faults = [fault];
    throw STOP;
  };
  // The parser counts lines from 0.
  const enter = (_offset: number, _length: number, line: number): void => {
    if (open.push(new Map()) > MOST_DEPTH) stop(tooDeep(line + 1));
  };
  const leave = (): void => void open.pop();
  try {
    visit(
      text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: leave,
        onArrayEnd: leave,
        onObjectProperty(key, _offset, _length, line) {
          const first = open.at(-1)?.get(key);
          if (first === undefined) open.at(-1)?.set(key, line + 1);
          // Such keys are the usual stand-in for comments.
          else if (!key.startsWith("//")) faults.push(duplicateKey(line + 1, first));
        },
        onSeparator(character, offset, _length, line) {
          if (character === ",") comma = { offset, line: line + 1 };
        },
        onError(code, offset, _length, line) {
          if (comma && /^,\s*[\]}]$/.test(text.slice(comma.offset, offset + 1)))
            stop({ kind: "invalid", line: comma.line, message: "No comma may follow the last item." });
          const name = printParseErrorCode(code);
          stop({ kind: "invalid", line: line + 1, message: MESSAGES[name] ?? `${name}.` });
        },
      },
      {
        disallowComments: dialect === "strict",
        allowTrailingComma: dialect === "jsonc",
        allowEmptyContent: dialect === "jsonc",
      },
    );
  } catch (error) {
    if (error !== STOP) throw error;
  }
  return faults;
}
