// From bytes to a body, whether they come from a flag's file, standard input, a variable's file or a draft.

import { bodyTooLarge, MAX_BYTES } from "../../../../checks/formats/body/limits.js";
import { withLf } from "../../../../checks/formats/body/line-ends.js";
import { utf8Text } from "../../../../checks/formats/utf8.js";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readNamedFile } from "./files.js";

/** Enough to tell that a body is too large. */
export const BYTES_TO_READ: number = MAX_BYTES + 1;

/** Text that encodes back to the same bytes, so a BOM and CRLF are kept. */
export function exactText(bytes: Buffer, source: string): Outcome<string> {
  if (bytes.length > MAX_BYTES) return bodyTooLarge(source);
  const text = utf8Text(bytes);
  if (text !== undefined) return ok(text);
  return failure(
    "body-not-utf8",
    `${source} is not UTF-8 text${bytes.includes(0) ? ": it holds a NUL byte" : ""}.`,
    "Save it as UTF-8, then try again. Windows PowerShell's > writes UTF-16: use Set-Content -Encoding utf8.",
  );
}

/** A body as every check gets it: with LF line ends, and no BOM. */
export function bodyToJudge(text: string): Outcome<string> {
  return Buffer.byteLength(text) > MAX_BYTES ? bodyTooLarge("The body") : ok(withLf(text));
}

/** The same from the file that a variable names. */
export function fileToJudge(path: string, variable: string): Outcome<string> {
  const bytes = readNamedFile(path, variable, BYTES_TO_READ);
  const text = bytes.ok ? exactText(bytes.value, `${path}, which ${variable} names,`) : bytes;
  return text.ok ? bodyToJudge(text.value) : text;
}
