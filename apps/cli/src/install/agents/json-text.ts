// Adds to a JSON text and takes away from it. Each undoes the other to the byte, which jsonc-parser's `modify` does not.

import {
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
} from "jsonc-parser";
import { lineStart, marginAt } from "../../../../../checks/formats/lines.js";
import { indent } from "../../output/text.js";
import { withLineEndsOf } from "../tree-files.js";

export function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  // A blank in the BOM's place keeps every offset.
  return parseTree(text.replace(/^\uFEFF/, " "), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
}

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = treeOf(text);
  return root && findNodeAtLocation(root, path);
}

const endOf = ({ offset, length }: Node): number => offset + length;

export function textOf(text: string, node: Node): string {
  return text.slice(node.offset, endOf(node));
}

export function replaceNode(text: string, node: Node, piece: string): string {
  return text.slice(0, node.offset) + withLineEndsOf(text, piece) + text.slice(endOf(node));
}

/** Puts a value last in a list or, with a key, in an object. It is laid out as its neighbours are. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const below = (margin: string): string => `\n${indent(name + JSON.stringify(value, null, step), margin)}`;
  const insert = (at: number, piece: string): string =>
    text.slice(0, at) + withLineEndsOf(text, piece) + text.slice(at);
  const last = container.children?.at(-1);
  if (last !== undefined) {
    const onOwnLine = lineStart(text, last.offset) > container.offset;
    return insert(
      endOf(last),
      `,${onOwnLine ? below(marginAt(text, last.offset)) : ` ${name}${JSON.stringify(value)}`}`,
    );
  }
  const margin = marginAt(text, container.offset);
  const closesBelow = lineStart(text, endOf(container)) > container.offset;
  return insert(container.offset + 1, below(margin + step) + (closesBelow ? "" : `\n${margin}`));
}

/** Takes out a value, with its key, one comma and the blanks before it. Comments around it stay. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const lead = text.slice(0, node.offset).trimEnd();
  // The line end after a comment is what closes it.
  const endsInComment = text
    .slice(previous ? endOf(previous) : node.parent?.offset, node.offset)
    .includes("//");
  const before = endsInComment ? text.slice(0, node.offset) : lead;
  const after = text.slice(endOf(node));
  if (previous === undefined) return before + withoutComma(after);
  return before.slice(0, endOf(previous)) + withoutComma(before.slice(endOf(previous))) + after;
}

function withoutComma(text: string): string {
  const scanner = createScanner(text, true);
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === "," ? text.slice(0, at) + text.slice(at + 1) : text;
}
