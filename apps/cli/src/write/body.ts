import { CannotJudge, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { dialectOf } from "../forge/dialects.js";
import type { ForgeClient } from "../forge/port.js";
import { BYTES_TO_READ, exactText } from "../system/body-text.js";
import { readInput } from "../system/input.js";

export interface BodyFlags {
  body?: string;
  bodyFile?: string;
}

/** The body that the flags give, exactly as given. `undefined` when they give none. */
export async function givenBody({ body, bodyFile }: BodyFlags): Promise<Outcome<string | undefined>> {
  if (bodyFile === undefined) return ok(body);
  const bytes = readInput(bodyFile, "--body-file", BYTES_TO_READ);
  return bytes.ok ? exactText(bytes.value, bodyFile === "-" ? "Standard input" : bodyFile) : bytes;
}

/** Refuses, before any check runs, a body that the forge would not take as text. Contacts nothing. */
export async function sendable(
  forge: ForgeClient,
  body: string,
  hint = "Move logs and other bulk into a file or a comment, and link to it.",
): Promise<Outcome<string>> {
  const { mostBodyCharacters: most, refuseCommands } = await dialectOf(forge);
  let characters = 0;
  for (const _ of body) characters += 1;
  if (characters <= most) return refuseCommands?.(body) ?? ok(body);
  const message = `The body has ${characters} characters, and the forge takes at most ${most}.`;
  return failure("body-too-long", message, hint);
}

/** The result of work on a body, or why the body is past what the parser reads. */
export async function unlessUnreadable<T>(work: Promise<T>): Promise<Outcome<T>> {
  try {
    return ok(await work);
  } catch (error) {
    if (error instanceof CannotJudge) return { ok: false, problem: error.problem };
    throw error;
  }
}
