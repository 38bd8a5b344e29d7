import { isMap, isNode, isScalar, isSeq } from "yaml";
import { lineFinder, lineStart } from "../../../../checks/formats/lines.js";
import { pastingSlip, readDocument, type Slip } from "./document.js";
import type { Layer, Role } from "./layers.js";
import { MOST_PROBLEMS } from "./limits.js";
import type { ConfigProblem, Fault } from "./types.js";
import { validateConfig } from "./validate.js";

export interface ParsedLayer extends Layer {
  /** In bytes, with its aliases written out. */
  size: number;
  /** Gives each fault its line and column in this file. */
  place(faults: readonly Fault[]): ConfigProblem[];
}

type Parsed = { ok: true; layer: ParsedLayer } | { ok: false; problems: ConfigProblem[] };

/** Reads a config file's bytes, or says where each thing is wrong. */
export function parseLayer(file: string, bytes: Uint8Array, role: Role): Parsed {
  const read = readDocument(bytes);
  const { text } = read;
  const lineOf = lineFinder(text);
  const located = (slips: Slip[]): ConfigProblem[] =>
    slips
      .sort(([, a], [, b]) => a - b)
      .map(([{ code, message, hint }, offset]) => {
        const column = offset - lineStart(text, offset) + 1;
        return { code, message, hint, file, line: lineOf(offset), column };
      });
  const refuse = (slips: Slip[]): Parsed => {
    const pasted = pastingSlip(text);
    return { ok: false, problems: located(pasted ? [pasted] : slips) };
  };
  if ("slip" in read) return refuse([read.slip]);

  const slipsOf = (faults: readonly Fault[]): Slip[] =>
    faults.slice(0, MOST_PROBLEMS).map((fault) => [fault, offsetOf(read.root, fault)]);
  const checked = validateConfig(read.data, role);
  if ("faults" in checked) return refuse(slipsOf(checked.faults));
  const place: ParsedLayer["place"] = (faults) => located(slipsOf(faults));
  return { ok: true, layer: { file, config: checked.config, size: read.size, place } };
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
