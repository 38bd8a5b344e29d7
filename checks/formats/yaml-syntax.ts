import type * as Yaml from "yaml";
import { lineFinder } from "./lines.js";
import { duplicateKey, MOST_DEPTH, STOP, type SyntaxFault, tooDeep } from "./syntax.js";

/** The values that a document's aliases may stand for in all. */
const MOST_ALIASED = 10_000_000;

type LineOf = (offset: number) => number;

type Place = number | number[] | { offset: number };

/** The first syntax error, or else what is wrong with keys and aliases. Any tag is taken, and no value is built. */
export async function yamlFaults(source: string): Promise<SyntaxFault[]> {
  // YAML also ends a line at a lone CR, and the library does not.
  const text = source.replace(/\r\n?/g, "\n");
  const yaml = await import("yaml");
  const lineAt = lineFinder(text);
  const lineOf: LineOf = (offset) => lineAt(Math.min(offset, text.length - 1));
  const { tokens, cutAt } = tokensOf(text, yaml);
  const { documents, slip } = compose(tokens, text.length, yaml);
  // A slip that is repeated line after line also looks like nesting.
  if (cutAt !== undefined && lineOf(slip?.offset ?? cutAt) >= lineOf(cutAt)) return [tooDeep(lineOf(cutAt))];
  if (slip === undefined) return documents.flatMap((document) => faultsIn(document, yaml, lineOf));
  // What follows a colon in a message is quoted from the file.
  const message = `${slip.message.replace(/(?<=\w): .*/s, "").slice(0, 200)}.`;
  return [{ kind: "invalid", line: lineOf(slip.offset), message }];
}

/** `cutAt` is where the nesting became too deep to go on. */
function tokensOf(text: string, yaml: typeof Yaml): { tokens: Yaml.CST.Token[]; cutAt?: number } {
  const parser = new yaml.Parser();
  const tokens: Yaml.CST.Token[] = [];
  let cutAt: number | undefined;
  for (const lexeme of new yaml.Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    const { stack, offset } = parser;
    if (stack.length > MOST_DEPTH && stack.filter(yaml.CST.isCollection).length > MOST_DEPTH)
      cutAt = offset - 1;
    if (cutAt !== undefined || tokens.at(-1)?.type === "error") break;
  }
  return { tokens: [...tokens, ...parser.end()], cutAt };
}

function compose(
  tokens: readonly Yaml.CST.Token[],
  end: number,
  yaml: typeof Yaml,
): { documents: Yaml.Document[]; slip?: { offset: number; message: string } } {
  let slip: { offset: number; message: string } | undefined;
  // The library's own search for repeated keys takes quadratic time.
  const composer = new yaml.Composer({ uniqueKeys: false });
  // It would also build an Error, with its stack, for each slip and each unknown tag, and has no option against that.
  Object.assign(composer, {
    onError(place: Place, _code: string, message: string, isWarning?: boolean) {
      if (isWarning) return;
      const offset = typeof place === "number" ? place : Array.isArray(place) ? place[0] : place.offset;
      slip ??= { offset: offset ?? 0, message };
      throw STOP;
    },
  });
  const documents: Yaml.Document[] = [];
  try {
    for (const document of composer.compose(tokens, true, end)) documents.push(document);
  } catch (error) {
    if (error !== STOP) throw error;
  }
  const [stray] = documents.flatMap(({ errors }) => errors);
  return { documents, slip: stray ? { offset: stray.pos[0], message: stray.message } : slip };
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
