import { isMap, isNode, isScalar, isSeq } from "yaml";
import { lineFinder, lineStart } from "../../../../checks/formats/lines.js";
import { pastingSlip, type Read, readDocument, type Slip } from "./document.js";
import type { Layer, Role } from "./layers.js";
import { MOST_PROBLEMS } from "./limits.js";
import type { ConfigProblem, Fault } from "./types.js";
import { validateConfig } from "./validate.js";

export interface ParsedLayer extends Layer {
  /** In bytes, with its aliases written out. */
  size: number;
  /** Its keys and values, likewise. */
  values: number;
  /** Gives each fault its line and column in this file. */
  place(faults: readonly Fault[]): ConfigProblem[];
}

type Parsed = { ok: true; layer: ParsedLayer } | { ok: false; problems: ConfigProblem[] };

/** Reads a config file's bytes, or says where each thing is wrong. */
export function parseLayer(file: string, bytes: Uint8Array, role: Role): Parsed {
  const read = readDocument(bytes);
  const refuse = (faults: readonly Fault[]): Parsed => {
    const pasted = pastingSlip(read.text);
    return { ok: false, problems: located(file, read.text, pasted ? [pasted] : slipsIn(read, faults)) };
  };
  if ("slip" in read) return refuse([]);
  const checked = validateConfig(read.data, role);
  if ("faults" in checked) return refuse(checked.faults);
  const { size, values } = read;
  return { ok: true, layer: { file, config: checked.config, size, values, place: placer(file, bytes) } };
}

/** It reads the file again, since to keep the syntax tree of every file would take many times their size. */
function placer(file: string, bytes: Uint8Array): ParsedLayer["place"] {
  return (faults) => {
    if (faults.length === 0) return [];
    const read = readDocument(bytes);
    return located(file, read.text, slipsIn(read, faults));
  };
}

function slipsIn(read: Read, faults: readonly Fault[]): Slip[] {
  if ("slip" in read) return [read.slip];
  return faults.slice(0, MOST_PROBLEMS).map((fault) => [fault, offsetOf(read.root, fault)]);
}

function located(file: string, text: string, slips: Slip[]): ConfigProblem[] {
  const lineOf = lineFinder(text);
  return slips
    .sort(([, a], [, b]) => a - b)
    .map(([{ code, message, hint }, offset]) => {
      const column = offset - lineStart(text, offset) + 1;
      return { code, message, hint, file, line: lineOf(offset), column };
    });
}

/** Where the fault's key or value stands, or else the nearest thing around it. */
function offsetOf(root: unknown, { path, atKey }: Fault): number {
  let node = root;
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
