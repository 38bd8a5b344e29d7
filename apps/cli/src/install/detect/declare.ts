// What every detected tool's check is made of.
import { literalGlob } from "../../../../../checks/kit/index.js";
import { dependsOn, isBelow, type Package, type Sources } from "./sources.js";

type EnvSpec = Record<string, string | { optional: true }>;

/** A check as the config spells it. */
export interface CheckFields {
  run: string;
  cwd?: string;
  include?: string[];
  exclude?: string[];
  stages?: string[];
  fix?: true;
  inputs?: string[];
  perFile?: true;
  failCodes?: number[];
  env?: EnvSpec;
  inheritEnv?: true;
  hint: string;
}

export interface Tool {
  title: string;
  program: string;
  /** Its name in package.json. */
  dependency: string;
}

export interface Declaration {
  tool: Tool;
  /** The check's name without its owner, in any spelling. */
  label: string;
  role: "formats" | "lints" | "checks types" | "tests";
  comment?: string;
  fields: CheckFields;
}

export interface Found {
  declarations: Declaration[];
  notes?: string[];
}

/** Stands for every file, the ignored ones too, in the inputs of a tool that may read any. */
export const EVERYTHING = "**";
export const SCRIPT_ENDINGS = "js,jsx,mjs,cjs,ts,tsx,mts,cts";
export const AT_PUSH: string[] = ["pre-push", "ci"];
export const FOLLOWS_IMPORTS = "Its rules may read other files, so every file is an input.";
export const UNKNOWABLE = "Not cached: its config reads things from outside the repository.";

export function optional(names: readonly string[]): EnvSpec {
  return Object.fromEntries(names.map((name) => [name, { optional: true }]));
}

/** What Yarn needs to find itself and the project's packages. Corepack must not fetch it during a check. */
const YARN_ENV: EnvSpec = {
  ...optional(["YARN_NODE_LINKER", "YARN_GLOBAL_FOLDER", "YARN_CACHE_FOLDER"]),
  ...optional(["COREPACK_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"]),
  COREPACK_ENABLE_NETWORK: "0",
};

export function canRun(sources: Sources, home: Package, tool: Tool): boolean {
  return dependsOn(home, tool.dependency) || dependsOn(sources.root, tool.dependency);
}

/** A check that starts the installed tool in `home`. Its `run` is given without the program. */
export function declare(
  sources: Sources,
  home: Package,
  { tool, label, role, comment, fields }: Declaration,
): Declaration {
  const { run, env, ...rest } = fields;
  const viaYarn = `yarn run --binaries-only ${dependsOn(home, tool.dependency) ? "" : "--top-level "}`;
  const atRoot = home === sources.root;
  return {
    tool,
    label: atRoot ? label : `${label}-${home.dir}`,
    role,
    comment,
    fields: {
      run: `${sources.plugAndPlay ? viaYarn : ""}${tool.program} ${run}`,
      cwd: atRoot ? undefined : home.dir,
      ...rest,
      env: { ...(sources.plugAndPlay && YARN_ENV), ...env },
    },
  };
}

/** Files of that name at any depth in the package, or all of them. */
export function inside({ dir }: Package, name?: string): string {
  if (dir === ".") return name ?? EVERYTHING;
  return name === undefined ? `${literalGlob(dir)}/` : `${literalGlob(dir)}/**/${name}`;
}

/** The folders of the other homes that lie within this one, and that have a check of their own. */
export function innerHomes(home: Package, homes: readonly Package[]): string[] {
  return homes.filter((other) => isBelow(other, home)).map((other) => inside(other));
}

/** Takes a tool's output away from the inputs, unless the repository keeps files there. */
export function withoutOutput(sources: Sources, globs: readonly string[]): string[] {
  return [...new Set(globs)].filter((glob) => !sources.tracks(glob)).map((glob) => `!${glob}`);
}
