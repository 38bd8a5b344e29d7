// Memory entries and links in a commit message. A squash buries trailers, so the whole message is read.
import { subjectOf } from "../commit-message.js";

export const MEMORY_KEYS = ["Decision", "Learning", "Gotcha"] as const;
const LINK_KEYS = ["Related", "Supersedes"] as const;
export type EntryKey = (typeof MEMORY_KEYS)[number] | (typeof LINK_KEYS)[number];
export const ENTRY_KEYS: readonly EntryKey[] = [...MEMORY_KEYS, ...LINK_KEYS];

export interface Entry {
  /** In its usual spelling, however it was written. */
  key: EntryKey;
  /** Its folded lines are joined by single spaces. */
  value: string;
  /** Counts from 1. */
  line: number;
  lastLine: number;
}

export interface MessageParts {
  /** Without line ends. */
  lines: string[];
  /** Every line that starts with a key, so empty and repeated ones too. */
  keyed: Entry[];
  /** The numbers of the other lines below the subject that lie in no closed code fence. */
  prose: number[];
}

/** A hash is in lower case, and may be a prefix. */
export type Link = { pr: number } | { hash: string };

const KEY_LINE = new RegExp(`^(${ENTRY_KEYS.join("|")}):`, "i");
const ANY_KEY_LINE = new RegExp(`\\n(?:${ENTRY_KEYS.join("|")}):`, "i");
const SPELLINGS = new Map(ENTRY_KEYS.map((key) => [key.toLowerCase(), key]));

/** The key that a word spells, in any letter case. */
export function entryKey(word: string): EntryKey | undefined {
  return SPELLINGS.get(word.toLowerCase());
}

export function isMemoryKey(key: string | undefined): boolean {
  return key === "Decision" || key === "Learning" || key === "Gotcha";
}

/** In order, each once. The first line is the subject and no entry, so put one before a text that has none. */
export function readEntries(message: string): Entry[] {
  if (!ANY_KEY_LINE.test(message)) return [];
  return distinct(messageParts(message).keyed.filter(({ value }) => value !== ""));
}

export function distinct<E extends Pick<Entry, "key" | "value">>(entries: readonly E[]): E[] {
  const seen = new Set<string>();
  return entries.filter(({ key, value }) => seen.size < seen.add(`${key}:${value}`).size);
}

export function hasMemory(entries: readonly Pick<Entry, "key">[]): boolean {
  return entries.some(({ key }) => isMemoryKey(key));
}

/** Whether a commit with these entries is one that recall lists. */
export function isRecord(entries: readonly Pick<Entry, "key">[]): boolean {
  return entries.some(({ key }) => key !== "Supersedes");
}

export function messageParts(message: string): MessageParts {
  const lines = message.replaceAll("\r\n", "\n").split("\n");
  const parts: MessageParts = { lines, keyed: [], prose: [] };
  const fenceEnd = /```|~~~/.test(message) ? fenceCloser(lines) : (at: number) => at;
  for (let at = lines.findIndex((line) => /\S/.test(line)) + 1; at < lines.length; at++) {
    const text = lines[at] ?? "";
    const key = entryKey(KEY_LINE.exec(text)?.[1] ?? "");
    if (key === undefined) {
      parts.prose.push(at + 1);
      at = fenceEnd(at);
      continue;
    }
    const line = at + 1;
    let value = text.slice(key.length + 1).trim();
    while (/^[ \t]\s*\S/.test(lines[at + 1] ?? "")) value += ` ${lines[++at]?.trim()}`;
    parts.keyed.push({ key, value: value.trimStart(), line, lastLine: at + 1 });
  }
  return parts;
}

/** Gives the index of the line that closes the fence which a line opens, and otherwise that line's own. */
function fenceCloser(lines: readonly string[]): (at: number) => number {
  const closers = lines.map((line) => /^ {0,3}(`{3,}|~{3,})\s*$/.exec(line)?.[1] ?? "");
  // Knowing the longest closer still to come spares each unclosed fence a search to the end.
  const longestFrom = (mark: string): Int32Array => {
    const longest = new Int32Array(lines.length + 1);
    for (let at = lines.length - 1; at >= 0; at--) {
      const closer = closers[at] ?? "";
      longest[at] = Math.max(longest[at + 1] ?? 0, closer[0] === mark ? closer.length : 0);
    }
    return longest;
  };
  const [ticks, tildes] = [longestFrom("`"), longestFrom("~")];
  return (at) => {
    const fence = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/.exec(lines[at] ?? "")?.[1];
    if (fence === undefined || ((fence[0] === "`" ? ticks : tildes)[at + 1] ?? 0) < fence.length) return at;
    let end = at + 1;
    while (!closers[end]?.startsWith(fence)) end++;
    return end;
  };
}

/** What the value of `Related` or `Supersedes` names. `undefined` if it is malformed. */
export function parseLink(value: string): Link | undefined {
  const number = /^(?:(?:PR\s*)?#|MR\s*!)([1-9]\d{0,14})$/i.exec(value)?.[1];
  if (number !== undefined) return { pr: Number(number) };
  return /^[0-9a-f]{7,64}$/i.test(value) ? { hash: value.toLowerCase() } : undefined;
}

/** What the well-formed `Supersedes` entries name. */
export function supersededLinks(entries: readonly Pick<Entry, "key" | "value">[]): Link[] {
  return entries.flatMap(({ key, value }) => (key === "Supersedes" ? (parseLink(value) ?? []) : []));
}

/** The pull request that a subject says it squashed. GitLab writes its numbers with `!`. */
export function squashedPullRequest(subject: string): number | undefined {
  return Number(/\([#!](\d{1,15})\)$/.exec(subject)?.[1]) || undefined;
}

/** GitLab names the merge request below the description, which may name others. */
const SEE_MERGE_REQUEST = /\nSee merge request \S+(?:!|\/merge_requests\/)(\d{1,15})(?=\r?\n|$)/g;

/** The pull request that a message says it squashed or merged. */
export function pullRequestOf(message: string): number | undefined {
  const subject = subjectOf(message);
  const inSubject =
    Number(/^Merge pull request #(\d{1,15})\b/.exec(subject)?.[1]) || squashedPullRequest(subject);
  if (inSubject !== undefined || !message.includes("\nSee merge request ")) return inSubject;
  return Number([...message.matchAll(SEE_MERGE_REQUEST)].at(-1)?.[1]) || undefined;
}
