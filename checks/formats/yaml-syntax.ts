import type * as Yaml from "yaml";
import { lineFinder } from "./lines.js";
import { duplicateKey, type SyntaxFault, tooDeep } from "./syntax.js";
import { yamlDocuments } from "./yaml-documents.js";

/** The values that a document's aliases may stand for in all. */
const MOST_ALIASED = 10_000_000;

type LineOf = (offset: number) => number;

/** The first syntax error, or else what is wrong with keys and aliases. Any tag is taken, and no value is built. */
export async function yamlFaults(source: string): Promise<SyntaxFault[]> {
  // YAML also ends a line at a lone CR, and the library does not.
  const text = source.replace(/\r\n?/g, "\n");
  const yaml = await import("yaml");
  const lineAt = lineFinder(text);
  const lineOf: LineOf = (offset) => lineAt(Math.min(offset, text.length - 1));
  const { documents, slip, cut } = yamlDocuments(text, yaml);
  // A slip that is repeated line after line also looks like nesting.
  if (cut && lineOf((slip ?? cut).offset) >= lineOf(cut.offset)) return [tooDeep(lineOf(cut.offset))];
  if (slip === undefined) return documents.flatMap((document) => faultsIn(document, yaml, lineOf));
  // What follows a colon in a message is quoted from the file.
  const message = `${slip.message.replace(/(?<=\w): .*/s, "").slice(0, 200)}.`;
  return [{ kind: "invalid", line: lineOf(slip.offset), message }];
}

function faultsIn(document: Yaml.Document, yaml: typeof Yaml, lineOf: LineOf): SyntaxFault[] {
  const faults: SyntaxFault[] = [];
  const sizes = new Map<string, number>();
  let aliased = 0;
  const lineOfNode = (node: Yaml.Node): number => lineOf(node.range?.[0] ?? 0);

  function follow(alias: Yaml.Alias): number {
    const size = sizes.get(alias.source);
    if (size === undefined) {
      const message = "An alias names no anchor above it. Text that starts with * needs quotes.";
      faults.push({ kind: "invalid", line: lineOfNode(alias), message });
    } else if (aliased <= MOST_ALIASED) {
      aliased += size;
      const message = "Aliases expand to more than ten million values.";
      if (aliased > MOST_ALIASED) faults.push({ kind: "too-complex", line: lineOfNode(alias), message });
    }
    return size ?? 1;
  }

  function compareKeys({ items }: Yaml.YAMLMap): void {
    const seen = new Map<string, Yaml.Node>();
    for (const { key } of items) {
      if (!yaml.isScalar(key) || key.source === "<<") continue;
      // Long numbers that differ can round to one value.
      const name = `${key.tag ?? typeof key.value} ${key.source}`;
      const first = seen.get(name);
      if (first === undefined) seen.set(name, key);
      else faults.push(duplicateKey(lineOfNode(key), lineOfNode(first)));
    }
  }

  /** The number of values that the node holds once its aliases are expanded. */
  function measure(node: unknown): number {
    if (yaml.isPair(node)) return measure(node.key) + measure(node.value);
    if (yaml.isAlias(node)) return follow(node);
    if (!yaml.isNode(node)) return 0;
    // A node may hold an alias of itself.
    if (node.anchor) sizes.set(node.anchor, 1);
    if (yaml.isMap(node)) compareKeys(node);
    const items: unknown[] = yaml.isCollection(node) ? node.items : [];
    const size = items.reduce<number>((sum, item) => sum + measure(item), 1);
    if (node.anchor) sizes.set(node.anchor, size);
    return size;
  }

  measure(document.contents);
  return faults.sort((a, b) => a.line - b.line);
}
