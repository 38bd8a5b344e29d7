// The message of a reviewed commit, as the command line gives it.
import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { cleanText, type Failure, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { MOST_MESSAGE_BYTES } from "../gate/messages.js";
import { readIfExists, readNamedFile } from "../system/files.js";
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
export async function readDraft(flags: MessageFlags): Promise<Outcome<Draft | undefined>> {
  const { file, message, type, scope, title, change, impact, verification, limitation, trailer } = flags;
  const { coAuthor, fromRuns } = flags;
  const rest = { scope, change, impact, verification, limitation, trailer, coAuthor, fromRuns };
  const hasParts = [type, title, ...Object.values(rest)].some((part) => part !== undefined);
  if ([file !== undefined, message !== undefined, hasParts].filter(Boolean).length > 1)
    return usage("The message was given in more than one way.", `Use one of ${MESSAGE_FORMS}.`);
  if (file !== undefined) {
    const bytes = file === "-" ? ok(await buffer(process.stdin)) : readNamedFile(file, "-F");
    if (!bytes.ok) return bytes;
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
  if (text.includes("\0"))
    return usage("The message holds a NUL byte, as UTF-16 does.", "Save it as UTF-8, then try again.");
  if (text.trim().includes("\r") && !text.trim().includes("\n"))
    return usage(
      "The message's lines end in CR alone, so git would see one line.",
      "Save it with LF or CRLF.",
    );
  if (text.trim() === "") return usage("The message is empty.", "Say what the commit does.");
  if (Buffer.byteLength(text) > MOST_MESSAGE_BYTES)
    return failure("message-too-large", "The message is over 1 MiB.", "Shorten it.");
  return ok({ text: text.endsWith("\n") ? text : `${text}\n` });
}

function notUtf8(): Failure {
  return usage("The message is not valid UTF-8.", "Save it as UTF-8, then try again.");
}

/** Node puts U+FFFD in place of an argument's bad bytes. Only Linux shows what they were. */
function wasMangled(text: string): boolean {
  return text.includes("\uFFFD") && !isUtf8(readIfExists("/proc/self/cmdline") ?? Buffer.alloc(0));
}
