import fc from "fast-check";

/** The same cases on every run, so that a failure can be repeated. */
export const SEEDED = { seed: 4127, numRuns: 300 };

const PIECES = [
  ...["\n", "\n", "\n", "\n\n", " ", "  ", "    ", "\t", "\\", "é", "🙂", "word", "**"],
  ...["`", "``", "```", "~~~", "<!--", "-->", "> ", "- ", "1. ", "---", "===", "## ", "<details>"],
  ...["Fixes #1", "Tier: 1", "Premise:", "Memory", "Decision: yes"],
  ...["<!-- VINAYA:EVIDENCE:START -->", "<!-- AEG:EVIDENCE:END -->"],
];

/** Text that is dense with the marks that give Markdown its structure. */
export const markdown = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" })
  .map((pieces) => pieces.join(""));

/** The ways in which editors and browsers hand over the same body. */
export const SAVED_AS = [
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["with CR alone", (text) => text.replaceAll("\n", "\r")],
  ["with accents in NFD", (text) => text.normalize("NFD")],
  ["with a BOM", (text) => `\uFEFF${text}`],
  ["under a title", (text) => `# Tidy the test plan and scope\n\n${text}`],
  ["with blank lines around headings", (text) => `\n\n${text.replace(/^#.*$/gm, "\n$&\n")}\n\n`],
  ["with spaces at line ends", (text) => text.replaceAll("\n", "  \n")],
  ["with headings in capitals", (text) => text.replace(/^#.*$/gm, (heading) => heading.toUpperCase())],
];
