// The message of a reviewed commit, as the command line gives it.
import { isUtf8 } from "node:buffer";
import { cleanText, type Failure, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { MOST_MESSAGE_BYTES, messageFault, messageTooLarge } from "../git/message-limits.js";
import { readIfExists } from "../system/files.js";
import { readInput } from "../system/input.js";
import { type Parts, partsFault } from "./parts.js";

export interface MessageFlags extends Partial<Parts> {
  file?: string;
  message?: string;
}

/** Parts are rendered only once the tree and its policy are known. */
export type Draft = { text: string } | { parts: Parts };

export const MESSAGE_FORMS = "-m <text>, -F <file>, or --type and --title with the other parts";

export function usage(message: string, hint: string): Failure {
  return failure("usage", message, hint);
}

/** `undefined` when the flags give no message. */
export async function readMessageDraft(flags: MessageFlags): Promise<Outcome<Draft | undefined>> {
  const { file, message, type, scope, title, change, impact, verification, limitation, trailer } = flags;
  const { coAuthor, fromRuns } = flags;
  const rest = { scope, change, impact, verification, limitation, trailer, coAuthor, fromRuns };
  const hasParts = [type, title, ...Object.values(rest)].some((part) => part !== undefined);
  if ([file !== undefined, message !== undefined, hasParts].filter(Boolean).length > 1)
    return usage("The message was given in more than one way.", `Use one of ${MESSAGE_FORMS}.`);
  if (file !== undefined) {
    const bytes = readInput(file, "-F", MOST_MESSAGE_BYTES + 1);
    if (!bytes.ok) return bytes;
    if (bytes.value.length > MOST_MESSAGE_BYTES) return messageTooLarge();
    return isUtf8(bytes.value) ? textDraft(bytes.value.toString()) : notUtf8();
  }
  if (wasMangled(JSON.stringify(flags))) return notUtf8();
  if (message !== undefined) return textDraft(message);
  if (!hasParts) return ok(undefined);
  if (type === undefined || title === undefined)
    return usage("A message in parts needs --type and --title.", "Add them, such as: --type fix --title '…'");
  const parts = { type, title, ...rest };
  const fault = partsFault(parts);
  return fault === undefined ? ok({ parts }) : usage(...fault);
}

function textDraft(given: string): Outcome<Draft> {
  const text = cleanText(given);
  const fault = messageFault(text);
  if (fault) return fault;
  if (text.trim() === "") return usage("The message is empty.", "Say what the commit does.");
  return ok({ text: text.endsWith("\n") ? text : `${text}\n` });
}

function notUtf8(): Failure {
  return failure(
    "message-unreadable",
    "The message is not valid UTF-8.",
    "Save it as UTF-8, then try again.",
  );
}

/** Node puts U+FFFD in place of an argument's bad bytes. Only Linux shows what they were. */
function wasMangled(text: string): boolean {
  return text.includes("\uFFFD") && !isUtf8(readIfExists("/proc/self/cmdline") ?? Buffer.alloc(0));
}
