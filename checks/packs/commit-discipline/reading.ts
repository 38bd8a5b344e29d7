// A message as the pack's checks see it.
import { type CommitMessage, parseCommitMessage, trailerValues } from "../../formats/commit-message.js";
import { composed } from "../../formats/composed.js";
import { cleanText, type Message, type Texts } from "../../kit/index.js";

export interface Reading extends CommitMessage {
  message: Message;
  /** What stands between the subject and the trailers. */
  why: string;
  /** The comment lines, without their mark. */
  comments: string[];
}

const SCISSORS = " ------------------------ >8 ------------------------";
const DIRECTIVE = /^#\s*(?:allow-conjunction:|vsd-skip)/;
const CHERRY_PICK = /\(cherry picked from commit [0-9a-fA-F]{7,64}\)/;

export function readMessage(message: Message): Reading {
  const { commentMark } = message;
  const all = composed(cleanText(message.text))
    .split("\n")
    .map((line) => line.trimEnd());
  const cut = all.findIndex((line) => line === commentMark + SCISSORS);
  const written = cut === -1 ? all : all.slice(0, cut);
  const comments = [...message.comments];
  const kept: string[] = [];
  for (const line of written) {
    // Git keeps these lines in a message that no editor saw, so a subject may well start with the mark.
    if (kept.length === 0) kept.push(...(line === "" ? [] : [line]));
    else if (line.startsWith(commentMark)) comments.push(line.slice(commentMark.length).trim());
    else if (DIRECTIVE.test(line)) comments.push(line.slice(1).trim());
    else kept.push(line);
  }
  const parsed = parseCommitMessage(kept.join("\n"));
  return { ...parsed, message, why: parsed.body.join("\n").trim(), comments };
}

/** The run's messages, without the empty ones. */
export async function readMessages(texts: Pick<Texts, "messages">): Promise<Reading[]> {
  return (await texts.messages()).map(readMessage).filter(({ lines }) => lines.length > 0);
}

export function trailer(reading: Reading, key: string): string | undefined {
  return trailerValues(reading, key)[0];
}

export function isStored({ message }: Reading): boolean {
  return message.commit !== undefined;
}

export function isWip(reading: Reading): boolean {
  return trailer(reading, "Slice") === "wip";
}

/** Git wrote the message, or copied it from a commit that was judged in its time. */
export function isExempt({ subject, lines }: Reading, skipPrefixes: readonly string[]): boolean {
  return (
    skipPrefixes.some((prefix) => subject.startsWith(prefix)) || lines.some((line) => CHERRY_PICK.test(line))
  );
}

export function lengthOf(text: string): number {
  return [...text].length;
}

/** The author's text within a finding. */
export function quoted(text: string): string {
  return `"${text.length > 100 ? `${[...text.slice(0, 200)].slice(0, 99).join("")}…` : text}"`;
}
