// Sets one value in a YAML or JSON document by changing as little text as it can. Comments and layout stay.

import { isDeepStrictEqual } from "node:util";
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  type Pair,
  parseDocument,
  stringify,
  type YAMLMap,
} from "yaml";
import { isFields } from "../../../../checks/formats/json.js";
import { lineStart, marginAt } from "../../../../checks/formats/lines.js";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { indent } from "../output/text.js";
import { withLineEndsOf } from "./tree-files.js";

export interface Edit {
  /** The whole document after the edit. */
  text: string;
  /** The piece that changed, before and after, with LF line ends. */
  removed: string;
  inserted: string;
}

interface Splice {
  from: number;
  to: number;
  inserted: string;
}

type Keys = readonly string[];

const parse = (text: string): Document => parseDocument(text, { merge: true, uniqueKeys: false });

/** The document's data, or `undefined` when it does not parse. */
export function dataOf(text: string): unknown {
  const document = parse(text);
  return document.errors.length > 0 ? undefined : (document.toJS({ maxAliasCount: -1 }) ?? {});
}

/**
 * `file` says by its name whether the text is JSON. Mappings on the way to the key are made as needed.
 * `comment` goes at the end of the value's line, where the format has room for it.
 */
export function setValue(
  file: string,
  text: string,
  keys: Keys,
  value: unknown,
  comment?: string,
): Outcome<Edit> {
  const json = file.endsWith(".json");
  const splice = spliceFor(text, json, keys, value);
  const commented = splice && comment !== undefined && !json ? [withComment(text, splice, comment)] : [];
  for (const { from, to, inserted } of splice ? [...commented, splice] : []) {
    const edited = text.slice(0, from) + withLineEndsOf(text, inserted) + text.slice(to);
    // An anchor or a merge key can carry an edit to places that it was not meant for.
    if (isDeepStrictEqual(dataOf(edited), withValue(dataOf(text), keys, value))) {
      return ok({ text: edited, removed: text.slice(from, to).replaceAll("\r\n", "\n"), inserted });
    }
  }
  return failure(
    "edit-unsafe",
    `${file} is laid out in a way that Vinaya cannot safely add to.`,
    `Write ${keys[0]} there as a plain mapping, with no alias, and run this again.`,
  );
}

/** The text without an earlier edit, or `undefined` when that is no longer there to be told apart. */
export function undoEdit(text: string, { removed, inserted }: Omit<Edit, "text">): string | undefined {
  const parts = text.split(withLineEndsOf(text, inserted));
  return parts.length === 2 ? parts.join(withLineEndsOf(text, removed)) : undefined;
}

function withValue(data: unknown, [key, ...deeper]: Keys, value: unknown): unknown {
  if (key === undefined) return value;
  const fields = isFields(data) ? data : {};
  return { ...fields, [key]: withValue(fields[key], deeper, value) };
}

const startOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);
const endOf = (node: unknown): number => (isNode(node) ? (node.range?.[1] ?? 0) : 0);
const lineEnd = (text: string, at: number): number => at + text.slice(at).search(/\r?\n|$/);
const insertAt = (at: number, inserted: string): Splice => ({ from: at, to: at, inserted });

/** A block's range takes in the line end after it. */
function pairEnd(text: string, { key, value }: Pair): number {
  return text.slice(0, Math.max(endOf(key), endOf(value))).trimEnd().length;
}

function blockLines(data: unknown, margin: string): string {
  return indent(stringify(data, { lineWidth: 0 }).trimEnd(), margin);
}

function withComment(text: string, { from, to, inserted }: Splice, comment: string): Splice {
  if (inserted.endsWith("\n")) return { from, to, inserted: `${inserted.slice(0, -1)} # ${comment}\n` };
  const end = lineEnd(text, to);
  return { from, to: end, inserted: `${inserted}${text.slice(to, end)} # ${comment}` };
}

function spliceFor(text: string, json: boolean, keys: Keys, value: unknown): Splice | undefined {
  const root = parse(text).contents;
  if (isMap(root)) return intoMap(text, json, root, keys, value);
  const data = withValue({}, keys, value);
  const lines = json ? JSON.stringify(data, null, 2) : blockLines(data, "");
  return insertAt(text.length, `${/^$|\n$/.test(text) ? "" : "\n"}${lines}\n`);
}

function intoMap(text: string, json: boolean, map: YAMLMap, keys: Keys, value: unknown): Splice | undefined {
  const [key = "", ...deeper] = keys;
  const pair = map.items.findLast((item) => isScalar(item.key) && item.key.value === key);
  const data = withValue({}, deeper, value);
  if (pair === undefined)
    return map.flow ? addToFlow(text, json, map, key, data) : addToBlock(text, map, key, data);

  const inner = pair.value;
  const descends = deeper.length > 0;
  if (descends && isMap(inner) && (map.flow || inner.items.length > 0)) {
    return intoMap(text, json, inner, deeper, value);
  }
  if (descends && !isMap(inner) && !(isScalar(inner) && inner.value === null)) return undefined;

  const [from, to] = [startOf(pair.key), pairEnd(text, pair)];
  const name = text.slice(from, endOf(pair.key));
  if (map.flow || !isFields(data)) {
    const gap = /^\s*:[ \t]*(?=\S)/.exec(text.slice(endOf(pair.key), to))?.[0] ?? ": ";
    return { from, to, inserted: name + gap + JSON.stringify(data) };
  }
  const end = lineEnd(text, to);
  const lines = blockLines(data, `${marginAt(text, from)}  `);
  return { from, to: end, inserted: `${name}:${text.slice(to, end)}\n${lines}` };
}

function addToBlock(text: string, map: YAMLMap, key: string, data: unknown): Splice | undefined {
  const last = map.items.at(-1);
  if (last === undefined) return undefined;
  const lines = blockLines({ [key]: data }, marginAt(text, startOf(last.key)));
  return insertAt(lineEnd(text, pairEnd(text, last)), `\n${lines}`);
}

function addToFlow(text: string, json: boolean, map: YAMLMap, key: string, data: unknown): Splice {
  const last = map.items.at(-1);
  const opening = startOf(map);
  const step = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? "  ";
  const entry = (margin?: string): string => {
    const value = JSON.stringify(data, null, margin === undefined ? undefined : step);
    const line = `${JSON.stringify(key)}: ${value}`;
    return margin === undefined ? line : `\n${indent(line, margin)}`;
  };
  if (last !== undefined) {
    const onOwnLine = lineStart(text, startOf(last.key)) > opening;
    return insertAt(
      pairEnd(text, last),
      onOwnLine ? `,${entry(marginAt(text, startOf(last.key)))}` : `, ${entry()}`,
    );
  }
  if (!json) return insertAt(opening + 1, entry());
  const margin = marginAt(text, opening);
  const closesBelow = lineStart(text, endOf(map)) > opening;
  return insertAt(opening + 1, entry(margin + step) + (closesBelow ? "" : `\n${margin}`));
}
