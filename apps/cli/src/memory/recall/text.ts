import { MEMORY_KEYS } from "../../../../../checks/formats/memory/entries.js";
import type { Recalled, RecalledCommit, RecalledEntry, RecalledPullRequest } from "./types.js";

/** A heading, and the lines below it. */
type Item = [heading: string, ...lines: string[]];

/** What could move the cursor, break the line or reorder the text is spelled out. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `\\u${hex}` : `\\x${hex.padStart(2, "0")}`;
  });
}

const day = (date: string | null): string => date?.split("T")[0] ?? "undated";

const entryItem = ({ name, type, description }: RecalledEntry): Item => [`${name}  [${type}]`, description];

function commitItem(commit: RecalledCommit): Item {
  const { sha, date, subject, supersededBy, decision, learning, gotcha, related } = commit;
  const tag = supersededBy === null ? "" : `  [SUPERSEDED by ${supersededBy.slice(0, 7)}]`;
  const values = { Decision: decision, Learning: learning, Gotcha: gotcha, Related: related };
  return [
    `${sha.slice(0, 7)}  ${day(date)}  ${subject}${tag}`,
    ...[...MEMORY_KEYS, "Related" as const].flatMap((key) => values[key].map((value) => `${key}: ${value}`)),
  ];
}

function pullRequestItem({ number, mergedAt, title, memory, superseded }: RecalledPullRequest): Item {
  const lines = memory.replaceAll("\t", "    ").split("\n");
  const heading = `#${number}  ${day(mergedAt)}  ${title}${superseded ? "  [SUPERSEDED]" : ""}`;
  return [heading, ...lines.filter((line) => line.trim() !== "")];
}

function source(title: string, items: readonly Item[], more: number): string[] {
  if (items.length === 0) return [];
  const blocks = items.map((item) => `### ${item.map(escaped).join("\n  ")}`);
  return [`## ${title}\n${blocks.join("\n\n")}${more > 0 ? `\n\n(${more} more not shown)` : ""}`];
}

export function recalledText({ store, commits, prs, suppressed }: Recalled): string {
  const sources = [
    ...source("Store", store.map(entryItem), suppressed.store),
    ...source("Commits", commits.map(commitItem), suppressed.commits),
    ...source("Pull requests", prs.map(pullRequestItem), suppressed.prs),
  ];
  return sources.join("\n\n") || "No memory found.";
}
