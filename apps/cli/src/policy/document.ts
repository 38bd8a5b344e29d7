// From a config file's bytes to plain data, within the limits. JSON is read as YAML.
import * as yaml from "yaml";
import { SAVE_AS_UTF8 } from "../../../../checks/formats/small-file.js";
import { MOST_DEPTH } from "../../../../checks/formats/syntax.js";
import { yamlDocuments } from "../../../../checks/formats/yaml-documents.js";
import { cleanText, type Problem } from "../../../../checks/kit/index.js";
import { errorText } from "../system/files.js";
import { MOST_CONFIG_BYTES, MOST_CONFIG_VALUES } from "./limits.js";

/** A problem, and its offset in the text. */
export type Slip = [problem: Problem, offset: number];

/** `root` has the node of an anchor in the place of each alias. `size` is that of the text with those written out. */
export type Read = { text: string } & (
  | { root: unknown; data: unknown; size: number; values: number }
  | { slip: Slip }
);

const syntax = (message: string, hint: string): Problem => ({ code: "config-syntax", message, hint });
const tooLarge = (fault: string, hint: string): Problem => ({
  code: "config-too-large",
  message: `The config ${fault}.`,
  hint,
});

const SHRINK = "Put a glob in the place of a long list, and a long command in a script.";
const SIZE = `${MOST_CONFIG_BYTES / 2 ** 20} MiB`;
const VALUES = `${MOST_CONFIG_VALUES.toLocaleString("en")} keys and values`;
const TOO_DEEP = tooLarge(
  `nests values more than ${MOST_DEPTH} levels deep`,
  "Close the brackets that are open, and keep an alias out of the value that it names.",
);
const GENERAL_CURE =
  "Correct the syntax there. Text that holds any of : # { } [ ] , or starts with * or ! needs quotes.";
const CURES: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  TAG_RESOLVE_FAILED: 'A value that starts with ! needs quotes, as in "!dist/**".',
};

/** What pasting leaves behind. The parser would blame something else, or a later line. */
const PASTED: [RegExp, Problem][] = [
  [/^(```|~~~)/m, syntax("This line is a Markdown code fence.", "Remove the fence's first and last lines.")],
  [
    /^ *(?:[\w/-]+:|-)?[\u00A0\u2000-\u200B\u202F\u3000\uFEFF]/m,
    syntax(
      "This line has a no-break space or another unseen character where a space belongs.",
      "Type plain spaces there.",
    ),
  ],
  [/^<{7} /m, syntax("This line is a marker of a merge conflict.", "Resolve the conflict.")],
];

export function readDocument(bytes: Uint8Array): Read {
  if (bytes.length > MOST_CONFIG_BYTES) return { text: "", slip: [tooLarge(`is over ${SIZE}`, SHRINK), 0] };
  if (bytes.includes(0))
    return { text: "", slip: [syntax("The config is not UTF-8 text.", SAVE_AS_UTF8), 0] };
  // YAML also ends a line at a lone CR, and the library does not.
  const text = cleanText(bytes).replaceAll("\r", "\n");
  const refuse = (problem: Problem, offset = 0): Read => ({ text, slip: [problem, offset] });

  const { documents, slip, cut } = yamlDocuments(text, yaml, {
    asData: true,
    mostValues: MOST_CONFIG_VALUES,
  });
  if (cut?.why === "values") return refuse(tooLarge(`holds more than ${VALUES}`, SHRINK), cut.offset);
  // A slip that is repeated line after line also looks like nesting.
  if (cut && !text.slice(slip?.offset ?? cut.offset, cut.offset).includes("\n"))
    return refuse(TOO_DEEP, cut.offset);
  if (slip)
    return refuse(syntax(`${slip.message.slice(0, 200)}.`, CURES[slip.code] ?? GENERAL_CURE), slip.offset);
  const [document, second] = documents;
  if (document === undefined) throw new Error("Even an empty text is one YAML document.");
  if (second !== undefined) {
    const problem = syntax("The config holds more than one document.", "Remove the --- line between them.");
    return refuse(problem, second.range?.[0]);
  }
  const expansion = new Expansion();
  expansion.visit(document.contents, 1, undefined);
  if (expansion.slip) return { text, slip: expansion.slip };
  try {
    const size = Math.max(bytes.length, expansion.characters);
    return { text, root: document.contents, data: document.toJS() ?? {}, size, values: expansion.values };
  } catch (error) {
    return refuse(syntax(`${errorText(error)}.`, "After <<, name only mappings."));
  }
}

/** For a text that was refused: the likelier cause, if it shows one. */
export function pastingSlip(text: string): Slip | undefined {
  for (const [pattern, problem] of PASTED) {
    const at = text.search(pattern);
    if (at !== -1) return [problem, at];
  }
  return undefined;
}

/** Puts each anchor's node in the place of its aliases, and walks the outcome until a limit is passed. */
class Expansion {
  slip: Slip | undefined;
  characters = 0;
  values = 0;
  readonly #anchors = new Map<string, yaml.Node>();

  /** `alias` is the outermost one that led here. */
  visit(node: unknown, depth: number, alias: yaml.Alias | undefined): unknown {
    if (this.slip || !yaml.isNode(node)) return node;
    if (yaml.isAlias(node)) return this.#follow(node, depth, alias ?? node);
    if (node.anchor !== undefined && alias === undefined) this.#anchors.set(node.anchor, node);
    const text = yaml.isScalar(node) ? (node.source ?? "") : "";
    this.characters += text.length;
    if (++this.values > MOST_CONFIG_VALUES || this.characters > MOST_CONFIG_BYTES) {
      const limit = this.characters > MOST_CONFIG_BYTES ? SIZE : VALUES;
      const fault = `holds more than ${limit}${this.#anchors.size > 0 ? " once its aliases are written out" : ""}`;
      this.#refuse(tooLarge(fault, SHRINK), alias ?? node);
    }
    if (text.includes("\uFFFD"))
      this.#refuse(syntax("This text has a letter that was not saved as UTF-8.", SAVE_AS_UTF8), node);
    if (!yaml.isCollection(node)) return node;
    if (depth > MOST_DEPTH) this.#refuse(TOO_DEEP, alias ?? node);
    const keys = new Set<string>();
    const items: unknown[] = node.items;
    for (const [at, item] of items.entries()) {
      if (!yaml.isPair(item)) items[at] = this.visit(item, depth + 1, alias);
      else {
        item.key = this.visit(item.key, depth + 1, alias);
        if (yaml.isMap(node)) this.#noteKey(item.key, keys);
        item.value = this.visit(item.value, depth + 1, alias);
      }
    }
    return node;
  }

  #follow(node: yaml.Alias, depth: number, outermost: yaml.Alias): unknown {
    const anchored = this.#anchors.get(node.source);
    if (anchored !== undefined) return this.visit(anchored, depth, outermost);
    const name = `*${node.source.slice(0, 200)}`;
    const message = `${name} is read as a YAML alias, and no anchor has that name.`;
    this.#refuse(syntax(message, `If it is a glob, quote it: "${name}"`), node);
    return node;
  }

  #noteKey(key: unknown, keys: Set<string>): void {
    if (yaml.isCollection(key))
      this.#refuse(syntax("A list or a mapping stands where a key belongs.", GENERAL_CURE), key);
    // The library makes a symbol of each `<<`.
    if (!yaml.isScalar(key) || typeof key.value === "symbol") return;
    const name = String(key.value);
    if (keys.has(name))
      this.#refuse(
        syntax(`The key "${name.slice(0, 200)}" is there twice.`, "Keep one of the two entries."),
        key,
      );
    keys.add(name);
  }

  #refuse(problem: Problem, { range }: yaml.Node): void {
    this.slip ??= [problem, range?.[0] ?? 0];
  }
}
