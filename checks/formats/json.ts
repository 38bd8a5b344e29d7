import { failure, type Outcome, ok } from "../kit/index.js";

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const NOTHING: Fields = Object.freeze({});

/** Any other value has no fields. */
export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : NOTHING;
}

/** The strings of a list, or `undefined` for a value that is no list. */
export function stringsOf(value: unknown): string[] | undefined {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : undefined;
}

/** Reads a file that must hold one JSON object. Any other content is a problem with the given code. */
export function parseJsonObject(text: string, path: string, code: string): Outcome<Fields> {
  const hint = `Correct ${path} so that it holds one JSON object, and commit it.`;
  try {
    const value: unknown = JSON.parse(text);
    return isFields(value) ? ok(value) : failure(code, `${path} is not a JSON object.`, hint);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return failure(code, `${path} is not valid JSON: ${error.message.replace(/\s+/g, " ")}`, hint);
  }
}
