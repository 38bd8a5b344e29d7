// Local hooks that need nothing of pre-commit's, and whose files globs can name exactly.
import type { Fields } from "../../../../../../checks/formats/json.js";
import type { CheckFields } from "../../../policy/schema.js";
import { splitWords } from "../../../policy/words.js";
import { declaredWork } from "../../../policy/work.js";
import { commandOf, RESERVED } from "../commands.js";
import { textOf, textsOf } from "../documents.js";
import { regexShapes } from "../globs/regex.js";
import { ANYTHING, globsOf, literal } from "../globs/shapes.js";

/** Only types that the ending alone decides. A `python` or `shell` file is also known by its shebang. */
const ENDINGS = new Map([
  ...["go", "java", "css", "scss", "sql", "vue", "jsx", "tsx", "pyi"].map((type): [string, string[]] => [
    type,
    [type],
  ]),
  ["rust", ["rs"]],
  ["markdown", ["md", "markdown"]],
]);
/** Syntax that JavaScript lacks or reads in another way. */
const PYTHON_ONLY = /\\[AZaNU]|\(\?[^:=!<]|\{,|\[\^?\]|\\n/;

export function nativeCheck(hook: Fields, config: Fields): CheckFields | undefined {
  const passesFiles = hook.pass_filenames !== false;
  if (hook.log_file || (hook.always_run && passesFiles)) return undefined;
  const selection = hook.always_run ? {} : selectionOf(hook, config);
  const work = workOf(hook, passesFiles);
  return selection && work && declaredWork(work).ok ? { ...work, ...selection } : undefined;
}

function workOf(hook: Fields, passesFiles: boolean): CheckFields | undefined {
  const [entry, args] = [textOf(hook.entry), textsOf(hook.args)];
  if (entry === undefined || RESERVED.test([entry, ...args].join(" "))) return undefined;
  const language = String(hook.language);
  if (language === "fail" && passesFiles) {
    return { run: `sh -c 'printf "%s\\n" "$@"; exit 1' sh {files}`, hint: entry.trim() };
  }
  if (language === "pygrep" && passesFiles) {
    const pattern = entry.replace(/^\(\?i\)/, "");
    if (PYTHON_ONLY.test(pattern) || args.some((flag) => flag !== "-i" && flag !== "--ignore-case"))
      return undefined;
    return { forbid: args.length > 0 ? `(?i)${pattern}` : entry, hint: textOf(hook.name) };
  }
  const words = splitWords(entry);
  if (!words.ok || !/^(?:system|unsupported|(?:unsupported_)?script)$/.test(language)) return undefined;
  const [program = "", ...rest] = words.value;
  const path = language.endsWith("script") && !program.includes("/") ? `./${program}` : program;
  // pre-commit lets any hook rewrite its files.
  return { run: commandOf([path, ...rest, ...args], passesFiles ? "{files}" : undefined), fix: true };
}

export function selectionOf(hook: Fields, config: Fields): CheckFields | undefined {
  const types = textsOf(hook.types).filter((type) => type !== "file");
  const anyOf = textsOf(hook.types_or);
  const required = [
    ...byExpression([config.files, hook.files]),
    ...types.map((type) => byType([type])),
    ...(anyOf.length > 0 ? [byType(anyOf)] : []),
  ];
  const excluded = [...byExpression([config.exclude, hook.exclude]), byType(textsOf(hook.exclude_types))];
  // A list of globs can say "this or that", but not "this and that".
  const [include, ...further] = required.length > 0 ? required : [["*"]];
  if (!include?.length || further.length > 0 || excluded.includes(undefined)) return undefined;
  return { include, exclude: [...new Set(excluded.flatMap((globs) => globs ?? []))] };
}

function byExpression(values: readonly unknown[]): (string[] | undefined)[] {
  return values
    .flatMap((value) => textOf(value) ?? [])
    .map(regexShapes)
    .map((shapes) => shapes && globsOf(shapes));
}

function byType(types: readonly string[]): string[] | undefined {
  if (!types.every((type) => ENDINGS.has(type))) return undefined;
  const endings = types.flatMap((type) => ENDINGS.get(type) ?? []);
  return globsOf(
    endings.map((ending) => [ANYTHING, ...[...`.${ending}`].map((letter) => literal(letter, true))]),
  );
}
