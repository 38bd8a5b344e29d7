// The library's own `parse` holds every token and every error of a text, however many. This stops at the first.
import type * as Yaml from "yaml";
import { MOST_DEPTH, STOP } from "./syntax.js";

interface YamlSlip {
  offset: number;
  code: string;
  message: string;
}

interface YamlDocuments {
  /** Repeated keys are left in. */
  documents: Yaml.Document[];
  slip?: YamlSlip;
  /** Where the reading was given up, and why. */
  cut?: { offset: number; why: "depth" | "values" };
}

interface Settings {
  /** Takes `<<` for a merge, and an unknown tag for a slip. */
  asData?: boolean;
  mostValues?: number;
}

type Place = number | number[] | { offset: number };

const VALUE_STARTS: readonly unknown[] = ["scalar", "single-quoted-scalar", "double-quoted-scalar", "alias"];
/** These count apart, since each can stand for a value that has no text. */
const ITEM_MARKS: readonly unknown[] = [
  "comma",
  "seq-item-ind",
  "explicit-key-ind",
  "map-value-ind",
  "doc-start",
];

/** The text's lines end in LF. */
export function yamlDocuments(text: string, yaml: typeof Yaml, settings: Settings = {}): YamlDocuments {
  const { tokens, cut } = tokensOf(text, yaml, settings.mostValues ?? Infinity);
  if (cut?.why === "values") return { documents: [], cut };
  return { ...compose(tokens, text.length, yaml, settings.asData ?? false), cut };
}

function tokensOf(
  text: string,
  yaml: typeof Yaml,
  mostValues: number,
): { tokens: Yaml.CST.Token[] } & Pick<YamlDocuments, "cut"> {
  const parser = new yaml.Parser();
  const tokens: Yaml.CST.Token[] = [];
  let cut: YamlDocuments["cut"];
  let [values, items] = [0, 0];
  for (const lexeme of new yaml.Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    const { stack, offset } = parser;
    if (stack.length > MOST_DEPTH && stack.filter(yaml.CST.isCollection).length > MOST_DEPTH)
      cut = { offset: offset - 1, why: "depth" };
    if (mostValues < Infinity) {
      const type = yaml.CST.tokenType(lexeme);
      if (VALUE_STARTS.includes(type)) values++;
      if (ITEM_MARKS.includes(type)) items++;
      if (Math.max(values, items) > mostValues) cut = { offset: offset - 1, why: "values" };
    }
    if (cut !== undefined || tokens.at(-1)?.type === "error") break;
  }
  return { tokens: [...tokens, ...parser.end()], cut };
}

function compose(
  tokens: readonly Yaml.CST.Token[],
  end: number,
  yaml: typeof Yaml,
  asData: boolean,
): YamlDocuments {
  let slip: YamlSlip | undefined;
  // The library's own search for repeated keys takes quadratic time.
  const composer = new yaml.Composer({
    uniqueKeys: false,
    logLevel: "error",
    ...(asData && { merge: true }),
  });
  // It would also build an Error, with its stack, for each slip and each unknown tag, and has no option against that.
  Object.assign(composer, {
    onError(place: Place, code: string, message: string, isWarning?: boolean) {
      if (isWarning && !asData) return;
      const offset = typeof place === "number" ? place : Array.isArray(place) ? place[0] : place.offset;
      slip ??= { offset: offset ?? 0, code, message };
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
  return {
    documents,
    slip: stray ? { offset: stray.pos[0], code: stray.code, message: stray.message } : slip,
  };
}
