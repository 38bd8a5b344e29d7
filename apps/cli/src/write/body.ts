import { buffer } from "node:stream/consumers";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readNamedFile } from "../system/files.js";

export interface BodyFlags {
  body?: string;
  bodyFile?: string;
}

/** GitHub's limit. */
const MOST_CHARACTERS = 65_536;

/** The body that the flags give, exactly as given. `undefined` when they give none. */
export async function givenBody({ body, bodyFile }: BodyFlags): Promise<Outcome<string | undefined>> {
  if (bodyFile === undefined) return ok(body);
  if (bodyFile === "-") return exactText(await buffer(process.stdin), "Standard input");
  const bytes = readNamedFile(bodyFile, "--body-file");
  return bytes.ok ? exactText(bytes.value, bodyFile) : bytes;
}

/** Text that encodes back to the same bytes, so a BOM and CRLF are kept. */
export function exactText(bytes: Uint8Array, source: string): Outcome<string> {
  try {
    return ok(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
  } catch {
    return failure(
      "body-not-utf8",
      `${source} is not valid UTF-8.`,
      "Save the text as UTF-8, then try again.",
    );
  }
}

export function withinLimit(
  body: string,
  hint = "Move logs and other bulk into a file or a comment, and link to it.",
): Outcome<string> {
  let characters = 0;
  for (const _ of body) characters += 1;
  if (characters <= MOST_CHARACTERS) return ok(body);
  const message = `The body has ${characters} characters, and the forge takes at most ${MOST_CHARACTERS}.`;
  return failure("body-too-long", message, hint);
}
