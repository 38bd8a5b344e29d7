import { counted } from "../../../kit/index.js";
import { onceEach } from "../../../kit/once-each.js";
import type { BodyOptions } from "../options.js";
import { lengthOf, quoted, type Reading, readMessage } from "../reading.js";
import { type Fault, fault } from "./codes.js";
import type { Context } from "./terms.js";

export function reviewBatch({ why }: Reading, { reviewPhrases }: BodyOptions): Fault | undefined {
  const bullets = why.split("\n").filter((line) => /^\s*[-*]\s/.test(line)).length;
  const lower = why.toLowerCase();
  const phrase = bullets < 2 ? undefined : reviewPhrases.find((one) => lower.includes(one.toLowerCase()));
  if (phrase === undefined) return undefined;
  return fault("review-pass-batch", `The body lists ${bullets} points under ${quoted(phrase)}.`);
}

export function shortWhy({ why }: Reading, { whyMinLines, whyMinChars }: BodyOptions): Fault[] {
  if (why.split("\n").filter(Boolean).length >= whyMinLines) return [];
  if (lengthOf(why) >= whyMinChars && /[.!?]$/.test(why)) return [];
  const need = `${counted(whyMinLines, "line")}, or ${whyMinChars} characters that end in ".", "!" or "?"`;
  return [fault("why-too-short", `The reason for the change needs ${need}.`)];
}

/** For each message, whether a commit shortly before it gave the same reason. */
export async function duplicateWhys(
  context: Context,
  readings: readonly Reading[],
): Promise<Map<Reading, Fault>> {
  const asked = readings.flatMap((reading) => {
    const { parent, commentMark } = reading.message;
    return parent !== undefined && reading.why !== "" ? [{ reading, parent, commentMark }] : [];
  });
  const found = new Map<Reading, Fault>();
  const commentMark = asked[0]?.commentMark;
  if (commentMark === undefined) return found;
  const parents = asked.map(({ parent }) => parent);
  const { newest, messages } = await context.ancestry(parents, context.options.duplicateWindow);
  const gist = ({ why }: Reading): string => why.replace(/\s+/g, " ");
  const earlier = onceEach((id) => {
    const reading = readMessage({ text: messages[id] ?? "", comments: [], commentMark });
    return { subject: reading.subject, gist: gist(reading) };
  });
  for (const [at, { reading }] of asked.entries()) {
    const own = gist(reading);
    const twin = newest[at]?.find((id) => earlier(id).gist === own);
    if (twin === undefined) continue;
    const other = `${twin.slice(0, 12)} ${quoted(earlier(twin).subject)}`;
    found.set(reading, fault("duplicate-why", `The reason is the same as that of ${other}.`));
  }
  return found;
}
