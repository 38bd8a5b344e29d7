import { posix } from "node:path";
import { balanced, type Span, until, untilText } from "./scan.js";
import {
  blockScalarEnd,
  comment,
  ESCAPE,
  hereDocumentEnd,
  literal,
  longString,
  regexLiteral,
  shortString,
  templateSpans,
} from "./spans.js";

const slashes = comment(/\/\//);
const block = comment(/\/\*/, until(/\*\//));
const nestedBlock = comment(/\/\*/, balanced("/*", "*/"));
const hash = comment(/#/);
const quotes = [shortString(/"/), shortString(/'/)];
const tripleQuotes = [longString(/"""/), longString(/'''/)];
const verbatim = (quote: RegExp): Span => literal(quote, until(quote));

interface Language {
  extensions: string;
  /** Names the language of a file that has a shebang in place of an extension. */
  interpreter?: RegExp;
  /** Where two open at the same place, the earlier one wins. */
  spans(): Span[];
}

const LANGUAGES: readonly Language[] = [
  {
    extensions: "js jsx mjs cjs ts tsx mts cts",
    interpreter: /\b(?:node|deno|bun|tsx)\b/,
    spans: () => [slashes, block, regexLiteral, ...quotes, ...templateSpans()],
  },
  {
    extensions: "c h cc cpp cxx hh hpp hxx mm proto",
    spans: () => [
      // A backslash at its end pulls the next line into the comment.
      comment(/\/\//, until(/$/, /\\\n/)),
      block,
      literal(
        /R"[^\s()\\"]{0,16}\(/,
        untilText((opening) => `)${opening.slice(2, -1)}"`),
      ),
      ...quotes,
    ],
  },
  {
    extensions: "cs",
    spans: () => [slashes, block, literal(/@\$?"/, until(/"(?!")/, /""/)), verbatim(/"""/), ...quotes],
  },
  { extensions: "java groovy gradle", spans: () => [slashes, block, ...tripleQuotes, ...quotes] },
  { extensions: "swift dart", spans: () => [slashes, nestedBlock, ...tripleQuotes, ...quotes] },
  { extensions: "kt kts scala", spans: () => [slashes, nestedBlock, verbatim(/"""/), ...quotes] },
  { extensions: "go", spans: () => [slashes, block, verbatim(/`/), ...quotes] },
  {
    extensions: "rs",
    spans: () => [
      slashes,
      nestedBlock,
      literal(
        /\b[bc]?r#*"/,
        untilText((opening) => `"${opening.replace(/[^#]/g, "")}`),
      ),
      longString(/"/),
      // An apostrophe that is not closed at once starts a lifetime.
      literal(/'\\?.'/),
    ],
  },
  { extensions: "css", spans: () => [block, ...quotes] },
  { extensions: "scss less", spans: () => [slashes, block, ...quotes] },
  {
    extensions: "sh bash zsh ksh",
    interpreter: /\b(?:ba|da|k|z)?sh\b/,
    spans: () => [
      comment(/(?<![^\s;&|(])#/),
      literal(/\\.|<<</),
      literal(/<<-?[ \t]*(?:'[^'\n]+'|"[^"\n]+"|\\?[A-Za-z_][\w.-]*)/, hereDocumentEnd),
      literal(/\$'/, until(/'/, ESCAPE)),
      verbatim(/'/),
      longString(/"/),
    ],
  },
  {
    extensions: "yml yaml",
    spans: () => [
      comment(/(?<!\S)#/),
      literal(/(?<!\S)[|>][-+\d]{0,2}(?=[ \t]*$|[ \t]+#)/, blockScalarEnd),
      // A quote opens a string only at the start of a value.
      literal(/"(?<=(?:^|[:,[{?-])[ \t]*")/, until(/"/, ESCAPE)),
      literal(/'(?<=(?:^|[:,[{?-])[ \t]*')/, until(/'(?!')/, /''/)),
    ],
  },
  {
    extensions: "toml",
    spans: () => [hash, longString(/"""/), verbatim(/'''/), shortString(/"/), literal(/'/, until(/'|$/))],
  },
  { extensions: "py pyi", interpreter: /\bpython/, spans: () => [hash, ...tripleQuotes, ...quotes] },
  {
    extensions: "rb rake gemspec",
    interpreter: /\bruby\b/,
    spans: () => [
      hash,
      comment(/^=begin\b/, until(/^=end\b.*/)),
      literal(/^__END__$/, (text) => text.length),
      literal(/<<[-~]?(?:'[^'\n]+'|"[^"\n]+"|[A-Za-z_]\w*)/, hereDocumentEnd),
      literal(/%[qQwWiIrx]?\(/, balanced("(", ")")),
      literal(/%[qQwWiIrx]?\[/, balanced("[", "]")),
      literal(/%[qQwWiIrx]?\{/, balanced("{", "}")),
      regexLiteral,
      longString(/"/),
      longString(/'/),
    ],
  },
  {
    extensions: "sql",
    spans: () => [
      comment(/--/),
      // MySQL runs what is inside `/*!`, and `/*+` holds hints for the planner.
      literal(/\/\*[!+]/, until(/\*\//)),
      block,
      literal(
        /\$(?:[A-Za-z_]\w*)?\$/,
        untilText((opening) => opening),
      ),
      literal(/\b[Ee]'/, until(/'/, ESCAPE)),
      verbatim(/'/),
      verbatim(/"/),
    ],
  },
];

/** The comments and literals of a file's language. One that is not known has none. */
export function spansFor(path: string, text: string): Span[] {
  const extension = posix.extname(path).slice(1).toLowerCase();
  const shebang = /^#!.*/.exec(text)?.[0] ?? "";
  const language =
    LANGUAGES.find(({ extensions }) => extensions.split(" ").includes(extension)) ??
    LANGUAGES.find(({ interpreter }) => interpreter?.test(shebang));
  return language?.spans() ?? [];
}
