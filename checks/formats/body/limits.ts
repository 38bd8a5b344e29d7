import { CannotJudge } from "../../kit/index.js";

export const MAX_BYTES = 1024 * 1024;

/** Every line is matched against each open list and quote, so this bound is what keeps parsing linear. */
export const MAX_DEPTH = 100;

/** The codes with which any check that reads a body may stop. */
export const BODY_LIMIT_CODES = {
  "body-too-large": {
    meaning: "The text is larger than 1 MiB, so it was not read.",
    cure: "Move logs and other bulk into a file or an attachment, and link to it.",
  },
  "body-too-deep": {
    meaning: `The text nests lists and quotes more than ${MAX_DEPTH} deep, so it was not read.`,
    cure: "Flatten the nesting, or put those lines in a code fence.",
  },
} as const;

export function refuseIfTooLarge(text: string): void {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes <= MAX_BYTES) return;
  throw new CannotJudge({
    code: "body-too-large",
    message: `The body is ${bytes} bytes long, and at most ${MAX_BYTES} (1 MiB) are read.`,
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
