// The manual, taken apart. Every rule of this folder is a function from a page to its faults.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { projectRoot } from "../support/repo.js";

/** GitHub's anchors: lower case, no punctuation, and a number after a repeated one. */
function anchorsOf(headings) {
  const seen = new Map();
  return headings.map((heading) => {
    const slug = heading
      .replace(/\[(.*?)\]\(.*?\)/g, "$1")
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const earlier = seen.get(slug) ?? 0;
    seen.set(slug, earlier + 1);
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

export function parsePage(path, text) {
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  const all = (...types) => tokens.filter(({ type }) => types.includes(type));
  const blocks = all("code").map(({ lang = "", text }) => ({ lang, text: `${text}\n` }));
  const used = new Set();
  return {
    path,
    text,
    blocks,
    spans: all("codespan").map(({ text }) => text),
    links: all("link", "image").map(({ href }) => href),
    anchors: anchorsOf(all("heading").map(({ text }) => text)),
    /** Each column's heading, and the code spans below it. */
    columns: all("table").flatMap(({ header, rows }) =>
      header.map(({ text }, at) => ({
        heading: text,
        spans: rows.flatMap((row) =>
          row[at].tokens.filter(({ type }) => type === "codespan").map(({ text }) => text),
        ),
      })),
    ),
    /** The blocks that a scene has asked for. */
    used,
    /** The text of the first block that holds these words. */
    block(words) {
      const found = blocks.find(({ text }) => text.includes(words));
      if (found === undefined) throw new Error(`${path} has no block with: ${words}`);
      used.add(found);
      return found.text;
    },
  };
}

export function readPage(path) {
  return parsePage(path, readFileSync(join(projectRoot, path), "utf8"));
}

export function manual() {
  const docs = readdirSync(join(projectRoot, "docs"), { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file.replaceAll("\\", "/")}`);
  return ["README.md", "CONTRIBUTING.md", ...docs.sort()].map(readPage);
}

/** The commands of a `sh` block, or those of a `console` block, each with the output `shown` below it. */
export function stepsOf({ lang, text }) {
  const lines = text.trimEnd().split(/(?<!\\)\n/);
  if (lang === "sh") return lines.filter((line) => /^[^#]/.test(line)).map((command) => ({ command }));
  if (lang !== "console") return [];
  const steps = [];
  for (const line of lines) {
    if (line.startsWith("$ ")) steps.push({ command: line.slice(2), shown: "" });
    else if (steps.length === 0) throw new Error(`A console block starts with "$ ", and not with: ${line}`);
    else steps.at(-1).shown += `${line}\n`;
  }
  return steps;
}
