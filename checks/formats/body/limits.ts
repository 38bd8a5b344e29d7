import { CannotJudge, type Failure, failure } from "../../kit/index.js";

export const MAX_BYTES = 1024 * 1024;

/** A parsed line takes some hundreds of bytes, however short it is. No body that GitHub takes has this many. */
export const MAX_LINES = 100_000;

/** Every line is matched against each open list and quote, so this bound is what keeps parsing linear. */
export const MAX_DEPTH = 100;

/** The codes with which any check that reads a body may stop. */
export const BODY_LIMIT_CODES = {
  "body-too-large": {
    meaning: "The text is larger than 1 MiB or has over 100,000 lines, so it was not read.",
    cure: "Move logs and other bulk into a file or an attachment, and link to it.",
  },
  "body-too-deep": {
    meaning: `The text nests lists and quotes more than ${MAX_DEPTH} deep, so it was not read.`,
    cure: "Flatten the nesting, or put those lines in a code fence.",
  },
} as const;

export function bodyTooLarge(source: string): Failure {
  const message = `${source} is over 1 MiB, the most that a body may have.`;
  return failure("body-too-large", message, BODY_LIMIT_CODES["body-too-large"].cure);
}

export function refuseIfTooLarge(text: string): void {
  if (text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES)
    throw new CannotJudge(bodyTooLarge("The text").problem);
}

export function refuseIfTooManyLines(lines: number): void {
  if (lines <= MAX_LINES) return;
  throw new CannotJudge({
    code: "body-too-large",
    message: "The text has over 100,000 lines, the most that a body may have.",
    hint: BODY_LIMIT_CODES["body-too-large"].cure,
  });
}

export function refuseIfTooDeep(depth: number, line: number): void {
  if (depth <= MAX_DEPTH) return;
  throw new CannotJudge({
    code: "body-too-deep",
    message: `Line ${line} of the body nests lists and quotes more than ${MAX_DEPTH} deep.`,
    hint: BODY_LIMIT_CODES["body-too-deep"].cure,
  });
}
