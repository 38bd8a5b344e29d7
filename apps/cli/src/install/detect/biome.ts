import { type Fields, fieldsOf, isFields } from "../../../../../checks/formats/json.js";
import { literalGlob } from "../../../../../checks/kit/index.js";
import {
  canRun,
  type Declaration,
  declare,
  EVERYTHING,
  FOLLOWS_IMPORTS,
  inside,
  SCRIPT_ENDINGS,
  type Tool,
  UNKNOWABLE,
} from "./declare.js";
import {
  dependsOn,
  directlyIn,
  isBelow,
  jsonIn,
  type Package,
  resolveFrom,
  type Sources,
  textsOf,
} from "./sources.js";

export const BIOME: Tool = { title: "Biome", program: "biome", dependency: "@biomejs/biome" };
export const BIOME_CONFIGS = "{.,}biome.{json,jsonc}";

const FLAGS = "--no-errors-on-unmatched --files-ignore-unknown=true {files}";
const ALSO_READ = [".editorconfig", ".gitignore", ".ignore", "package.json", "{ts,js}config*.json"];
const LANGUAGES = { javascript: SCRIPT_ENDINGS, json: "json,jsonc", css: "css", graphql: "graphql,gql" };

/** A folder that Biome is started in. It finds the configs below by itself. */
export interface BiomeHome {
  home: Package;
  /** The folder's own config, on top of the local ones that it extends. */
  layers: Fields[];
  /** Those, and every config below. */
  configs: Fields[];
  /** Absent when a config lies outside the repository. */
  inputs?: string[];
}

export function biomeHomes(sources: Sources): BiomeHome[] {
  const paths = sources.list(BIOME_CONFIGS);
  const configured = sources.packages.filter(
    (home) => canRun(sources, home, BIOME) && directlyIn(home, paths).length > 0,
  );
  const homes =
    configured.length > 0 ? configured : sources.packages.filter((home) => dependsOn(home, BIOME.dependency));
  const all = follow(sources, paths);
  const extended = all.files.filter((path) => !paths.includes(path)).map(literalGlob);
  const inputs = all.fromPackage ? [EVERYTHING] : [BIOME_CONFIGS, ...ALSO_READ, ...extended];
  return homes
    .filter((home) => !homes.some((other) => isBelow(home, other)))
    .map((home) => ({
      home,
      layers: follow(sources, directlyIn(home, paths)).configs,
      configs: all.configs,
      inputs: all.outside ? undefined : inputs,
    }));
}

function follow(
  sources: Sources,
  start: readonly string[],
): { files: string[]; configs: Fields[]; fromPackage: boolean; outside: boolean } {
  const files = new Set(start);
  const found = { configs: [] as Fields[], fromPackage: false, outside: false };
  for (const file of files) {
    const config = jsonIn(sources.read(file));
    found.configs.push(config ?? {});
    found.fromPackage ||= config === undefined;
    for (const name of textsOf(config?.extends).filter((one) => one !== "//")) {
      const path = resolveFrom(file, name);
      if (path === undefined) found.outside = true;
      else if (sources.read(path) === undefined) found.fromPackage = true;
      else files.add(path);
    }
  }
  return { ...found, files: [...files] };
}

function isOn(layers: readonly Fields[], part: string, language?: string): boolean {
  const setting = (scope: (config: Fields) => unknown): unknown =>
    layers.map((config) => fieldsOf(fieldsOf(scope(config))[part]).enabled).find((on) => on !== undefined);
  return (setting((config) => language && config[language]) ?? setting((config) => config)) !== false;
}

/** The files that Biome formats, as one glob of names. `undefined` when that is none. */
export function formattedByBiome({ layers }: BiomeHome): string | undefined {
  const on = Object.entries(LANGUAGES).filter(([language]) => isOn(layers, "formatter", language));
  const endings = on.map(([, some]) => some).join(",");
  return on.length === 0 ? undefined : `*.${endings.includes(",") ? `{${endings}}` : endings}`;
}

export function setsUpFormatter({ layers }: BiomeHome): boolean {
  return layers.some((config) => [config, config.javascript].some((part) => "formatter" in fieldsOf(part)));
}

export function biomeFormat(
  sources: Sources,
  found: BiomeHome,
  names: string,
  exclude: string[],
): Declaration {
  const { home, inputs } = found;
  return declare(sources, home, {
    tool: BIOME,
    label: "biome-format",
    role: "formats",
    comment: inputs ? "Formats and sorts imports. Lint rules have a check of their own." : UNKNOWABLE,
    fields: {
      run: `check --write --linter-enabled=false ${FLAGS}`,
      include: [inside(home, names)],
      exclude,
      fix: true,
      inputs,
      perFile: inputs && true,
      hint: "Biome could not format this. Correct what it reports, and stage the file.",
    },
  });
}

export function biomeLint(sources: Sources, { home, layers, configs, inputs }: BiomeHome): Declaration[] {
  if (!isOn(layers, "linter") && !configs.some((config) => linterOf(config).some(({ enabled }) => enabled)))
    return [];
  const alone = inputs !== undefined && !inputs.includes(EVERYTHING) && configs.every(judgesFilesAlone);
  const cached = alone
    ? 'Each file is judged alone. For a rule that follows imports, drop perFile and set inputs to "**".'
    : FOLLOWS_IMPORTS;
  return [
    declare(sources, home, {
      tool: BIOME,
      label: "biome-lint",
      role: "lints",
      comment: inputs ? cached : UNKNOWABLE,
      fields: {
        run: `lint ${FLAGS}`,
        include: [inside(home, `*.{${Object.values(LANGUAGES).join(",")},vue,svelte,astro,html}`)],
        inputs: alone ? inputs : inputs && [EVERYTHING],
        perFile: alone || undefined,
        hint: "Correct what Biome reports, and stage it. `biome lint --write` applies the safe fixes.",
      },
    }),
  ];
}

const scopesOf = (config: Fields): Fields[] => [config, ...[config.overrides].flat().filter(isFields)];
const linterOf = (config: Fields): Fields[] => scopesOf(config).map(({ linter }) => fieldsOf(linter));

/** Which rules follow imports changes from release to release, so any rule that is switched on by name may. */
function judgesFilesAlone(config: Fields): boolean {
  const addsNoRule = (rules: unknown): boolean =>
    rules === "off" ||
    (isFields(rules) &&
      Object.entries(rules).every(([name, value]) => name === "recommended" || addsNoRule(value)));
  const usesDomain = ({ domains }: Fields): boolean =>
    ["project", "types"].some((name) => (fieldsOf(domains)[name] ?? "none") !== "none");
  return (
    scopesOf(config).every(({ plugins }) => plugins === undefined) &&
    linterOf(config).every((linter) => {
      const rules = fieldsOf(linter.rules);
      return !usesDomain(linter) && addsNoRule(rules) && fieldsOf(rules.nursery).recommended !== true;
    })
  );
}
