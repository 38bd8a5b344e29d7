import { type JsonDialect, jsonFaults } from "../../formats/json-syntax.js";
import { MOST_DEPTH } from "../../formats/syntax.js";
import { globFault } from "../../kit/glob.js";
import { type BuiltinCheck, defineCheck, globMatcher } from "../../kit/index.js";
import { ENV, MOST_TEXT_BYTES, TIMEOUT_MS } from "./files.js";
import { judgeSyntax, syntaxCodes } from "./syntax.js";

const JSON_FILE = /\.(?:jsonc?|webmanifest|code-workspace|code-snippets|jshintrc|swcrc)$/i;

const WITH_COMMENTS_AND_COMMAS = [
  ...["*.{jsonc,code-workspace,code-snippets}", "{ts,js}config*.json", "*.tsconfig.json", "tsconfig/"],
  ...[".vscode/", ".zed/", ".devcontainer/", "{.,}devcontainer.json", "devcontainer-feature.json"],
  ...["language-configuration.json", "*-color-theme.json", ".swcrc", "{.,}cspell.json", "{.,}dprint.json"],
  "{deno,turbo,nx,project,angular,typedoc,wrangler,pyrightconfig,.oxlintrc,.markdownlint}.json",
  ...["{renovate,.renovaterc}.json", "appsettings*.json", "launchSettings.json"],
];
const WITH_COMMENTS = [
  ...["{.eslintrc,.mocharc,tslint,tsdoc,global}.json", ".jshintrc", "api-extractor*.json"],
  ...["rush.json", "**/common/config/rush/"],
];
/** Babel reads these as JSON5. */
const NOT_JSON = ["{.babelrc,babel.config}.json"];

const listed = (globs: readonly string[]): string => globs.map((glob) => `\`${glob}\``).join(", ");

export const jsonSyntax: BuiltinCheck = defineCheck({
  name: "json-syntax",
  summary: "Refuses a changed JSON file that does not parse, or that has a key twice.",
  why: "A slip in a config often shows only when the file is next loaded, and a repeated key never does.",
  details: `It reads \`*.json\`, \`*.jsonc\`, \`*.webmanifest\`, \`*.code-workspace\`, \`*.code-snippets\`, \`.jshintrc\` and \`.swcrc\`. A file may hold what its own tool allows:

| Files | May also hold |
|---|---|
| ${listed(WITH_COMMENTS_AND_COMMAS)}, and \`jsonWithComments\` | Comments, trailing commas, or nothing at all |
| ${listed(WITH_COMMENTS)} | Comments |
| ${listed(NOT_JSON)}, which are JSON5; files in Git LFS or git-crypt | Anything: they are not judged |

A BOM is allowed, and so is repeating a key that starts with \`//\`. Nesting past ${MOST_DEPTH} levels is refused, and a file over 10 MiB gets a warning.`,
  codes: syntaxCodes("json"),
  options: {
    jsonWithComments: {
      key: "packs.hygiene.jsonWithComments",
      type: "strings",
      default: [],
      description: "Globs of further JSON files that may hold comments and trailing commas.",
      fault: globFault,
      stricter: "fewer",
    },
  },
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  run(context) {
    let dialects: [(path: string) => boolean, JsonDialect | undefined][] | undefined;
    return judgeSyntax(context, {
      name: "json",
      mostBytes: MOST_TEXT_BYTES,
      dialectOf(path) {
        if (!JSON_FILE.test(path)) return undefined;
        // Compiling the globs loads a library, which a change without JSON does not need.
        dialects ??= [
          [globMatcher(context.options.jsonWithComments), "jsonc"],
          [globMatcher(NOT_JSON), undefined],
          [globMatcher(WITH_COMMENTS_AND_COMMAS), "jsonc"],
          [globMatcher(WITH_COMMENTS), "comments"],
          [() => true, "strict"],
        ];
        return dialects.find(([matches]) => matches(path))?.[1];
      },
      faultsIn: jsonFaults,
      wayOut: "If its tool takes comments, add the file to packs.hygiene.jsonWithComments; if it is no JSON,",
    });
  },
});
