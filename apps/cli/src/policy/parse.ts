import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import { cleanText, type Problem } from "../../../../checks/kit/index.js";
import { errorText } from "../system/files.js";
import type { Layer, Role } from "./layers.js";
import type { ConfigProblem, Fault } from "./types.js";
import { validateConfig } from "./validate.js";

const MOST_BYTES = 1024 * 1024;
const MOST_ALIASES = 1000;

export interface ParsedLayer extends Layer {
  /** Gives each fault its line and column in this file. */
  place(faults: readonly Fault[]): ConfigProblem[];
}

type Parsed = { ok: true; layer: ParsedLayer } | { ok: false; problems: ConfigProblem[] };

/** Reads a config file's bytes, or says where each thing is wrong. JSON is read as YAML. */
export function parseLayer(file: string, bytes: Uint8Array, role: Role): Parsed {
  const lineCounter = new LineCounter();
  const located = (found: [Problem, number][]): ConfigProblem[] =>
    found
      .map(([{ code, message, hint }, offset]): ConfigProblem => {
        const { line, col } = lineCounter.linePos(offset);
        return { code, message, hint, file, line: Math.max(line, 1), column: Math.max(col, 1) };
      })
      .sort((a, b) => a.line - b.line || a.column - b.column);
  const refuse = (found: [Problem, number][]): Parsed => ({ ok: false, problems: located(found) });
  const syntax = (message: string, hint: string): Problem => ({ code: "config-syntax", message, hint });

  if (bytes.length > MOST_BYTES)
    return refuse([[syntax("The config is over 1 MiB.", "Make it smaller."), 0]]);
  if (bytes.includes(0)) return refuse([[syntax("The config is not UTF-8 text.", "Save it as UTF-8."), 0]]);

  const document = parseDocument(cleanText(bytes), { lineCounter, prettyErrors: false, merge: true });
  // One slip throws the parser off for the rest of the file, so only the first says anything.
  const [slip] = [...document.errors, ...document.warnings];
  if (slip !== undefined) {
    const message = slip.code === "MULTIPLE_DOCS" ? "The config holds more than one document" : slip.message;
    return refuse([[syntax(`${message}.`, SYNTAX_CURES[slip.code] ?? GENERAL_CURE), slip.pos[0]]]);
  }
  const unanchored = unanchoredAlias(document);
  if (unanchored !== undefined) {
    const message = `*${unanchored.source} is read as a YAML alias, and no anchor has that name.`;
    return refuse([
      [syntax(message, `If it is a glob, quote it: "*${unanchored.source}"`), unanchored.offset],
    ]);
  }

  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: MOST_ALIASES }) ?? {};
  } catch (error) {
    return refuse([[syntax(`${errorText(error)}.`, "Use fewer aliases, and merge only mappings."), 0]]);
  }
  const place: ParsedLayer["place"] = (faults) =>
    located(faults.map((fault) => [fault, offsetOf(document, fault)]));
  const checked = validateConfig(data, role);
  if ("faults" in checked) return { ok: false, problems: place(checked.faults) };
  return { ok: true, layer: { file, config: checked.config, place } };
}

const GENERAL_CURE =
  "Correct the syntax there. Text that holds any of : # { } [ ] , or starts with * or ! needs quotes.";
const SYNTAX_CURES: Readonly<Record<string, string>> = {
  DUPLICATE_KEY: "Keep one of the two entries.",
  TAB_AS_INDENT: "Indent with spaces.",
  MULTIPLE_DOCS: "Remove the --- line between them.",
  TAG_RESOLVE_FAILED: 'A value that starts with ! needs quotes, as in "!dist/**".',
  RESOURCE_EXHAUSTION: "Nest the values less deeply.",
};

function unanchoredAlias(document: Document): { source: string; offset: number } | undefined {
  const anchors = new Set<string>();
  let found: { source: string; offset: number } | undefined;
  visit(document, {
    Node(_, node) {
      if (node.anchor !== undefined) anchors.add(node.anchor);
      if (isAlias(node) && !anchors.has(node.source))
        found ??= { source: node.source, offset: node.range?.[0] ?? 0 };
    },
  });
  return found;
}

/** Where the fault's key or value stands, or else the nearest thing around it. */
function offsetOf(document: Document, { path, atKey }: Fault): number {
  let node: unknown = document.contents;
  let spot: unknown = node;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined;
    node = pair?.value ?? (isSeq(node) ? node.items[Number(step)] : undefined);
    const pointAtKey = atKey || !isScalar(node) || node.value === null;
    spot = (pointAtKey ? pair?.key : undefined) ?? node ?? spot;
  }
  return isNode(spot) ? (spot.range?.[0] ?? 0) : 0;
}
