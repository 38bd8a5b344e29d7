import { literalGlob } from "../../../../../checks/kit/index.js";
import { type ConfigCode, readConfigCode } from "./config-code.js";
import {
  canRun,
  type Declaration,
  declare,
  EVERYTHING,
  FOLLOWS_IMPORTS,
  innerHomes,
  inside,
  optional,
  SCRIPT_ENDINGS,
  type Tool,
  UNKNOWABLE,
} from "./declare.js";
import { directlyIn, type Package, type Sources, scriptOf } from "./sources.js";

export const ESLINT: Tool = { title: "ESLint", program: "eslint", dependency: "eslint" };
export const FLAT_CONFIGS = "eslint.config.*";
export const OLD_CONFIGS = ".eslintrc*";

/** Packages whose rules read one file at a time, as long as they are given no type information. */
const ONE_FILE_MODULES =
  /^(@eslint\/js|eslint\/config|globals|eslint-config-prettier(\/flat)?|typescript-eslint|@typescript-eslint\/(parser|eslint-plugin)|eslint-plugin-react-(hooks|refresh)|(node:)?(path|url))$/;
/** Type information, presets that are not named outright, and rules or processors written in the config. */
const MAY_READ_MORE = /project|program|type-?checked|configs(\.all|\[)|\b(create|processor)\b/i;
const LINTS_DATA = /json|markdown|mdx|css|html|ya?ml|toml|graphql|config-(?!prettier)/;

/** ESLint takes its config from the folder that it starts in, so each configured package gets a check. */
export function eslint(sources: Sources): Declaration[] {
  const [flat, old] = [sources.list(FLAT_CONFIGS), sources.list(OLD_CONFIGS)];
  const isConfigured = (home: Package): boolean =>
    "eslintConfig" in home.manifest || directlyIn(home, [...flat, ...old]).length > 0;
  const homes = sources.packages.filter((home) => canRun(sources, home, ESLINT) && isConfigured(home));
  const code = readConfigCode(sources, [...flat, ...old]);
  const imported = code.files.filter((path) => !flat.includes(path)).map(literalGlob);

  return homes.map((home) => {
    const isFlat = directlyIn(home, flat).length > 0;
    const alone = isFlat && old.length === 0 && judgesFilesAlone(code);
    const known = code.reads !== "unknown";
    const cached = alone
      ? 'Each file is judged alone. For typed or import rules, drop perFile and set inputs to "**".'
      : FOLLOWS_IMPORTS;
    const inputs = alone
      ? [FLAT_CONFIGS, "eslint-suppressions.json", "package.json", "tsconfig*.json", ...imported]
      : [EVERYTHING];
    const mostWarnings = /--max-warnings[= ](\d+)/.exec(scriptOf(home, "lint") ?? "")?.[1];
    // With the older format an ignored file is a warning that no flag turns off, so none may be counted.
    const flags = isFlat
      ? ["--no-warn-ignored", ...(mostWarnings ? [`--max-warnings=${mostWarnings}`] : [])]
      : [];
    return declare(sources, home, {
      tool: ESLINT,
      label: "eslint",
      role: "lints",
      comment: known ? cached : UNKNOWABLE,
      fields: {
        run: [...flags, "--no-error-on-unmatched-pattern {files}"].join(" "),
        include: [inside(home, isFlat ? flatFiles(code) : oldFiles(code, home))],
        exclude: [...innerHomes(home, homes), ...(sources.plugAndPlay ? ["/.pnp.*", "/.yarn/"] : [])],
        inputs: known ? inputs : undefined,
        // A limit on warnings above zero counts them over all files.
        perFile: (alone && Number(mostWarnings ?? 0) === 0) || undefined,
        env: optional(code.variables),
        hint: "Correct what ESLint reports, and stage it. `eslint --fix` corrects some of it for you.",
      },
    });
  });
}

function judgesFilesAlone({ reads, modules, text }: ConfigCode): boolean {
  return (
    reads === "listed" && modules.every((name) => ONE_FILE_MODULES.test(name)) && !MAY_READ_MORE.test(text)
  );
}

/** A flat config passes over the files that it does not cover, so too many does no harm. */
function flatFiles({ modules }: ConfigCode): string | undefined {
  return modules.some((name) => LINTS_DATA.test(name)) ? undefined : `*.{${SCRIPT_ENDINGS},vue,svelte,astro}`;
}

/** The older format parses whatever it is handed. */
function oldFiles({ text }: ConfigCode, { manifest }: Package): string {
  const all = text + JSON.stringify(manifest.eslintConfig ?? "");
  const endings = /typescript|next|react-app/.test(all) ? SCRIPT_ENDINGS : "js,jsx,mjs,cjs";
  return `*.{${endings}${/\bvue\b/.test(all) ? ",vue" : ""}}`;
}
