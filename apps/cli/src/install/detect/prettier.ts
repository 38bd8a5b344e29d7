import { isFields } from "../../../../../checks/formats/json.js";
import { literalGlob } from "../../../../../checks/kit/index.js";
import { dataOf } from "../edit-document.js";
import { readConfigCode } from "./config-code.js";
import {
  canRun,
  type Declaration,
  declare,
  EVERYTHING,
  inside,
  optional,
  type Tool,
  UNKNOWABLE,
} from "./declare.js";
import { dependsOn, directlyIn, jsonIn, type Package, type Sources } from "./sources.js";

export const PRETTIER: Tool = { title: "Prettier", program: "prettier", dependency: "prettier" };
export const PRETTIER_CONFIGS: string[] = [".prettierrc*", "prettier.config.*"];

const ALSO_READ = [".prettierignore", ".gitignore", ".editorconfig", "package.{json,yaml}"];
const IS_CODE = /\.[cm]?[jt]s$/;

export function hasPrettierConfig(sources: Sources, home: Package): boolean {
  return "prettier" in home.manifest || directlyIn(home, sources.list(...PRETTIER_CONFIGS)).length > 0;
}

/** Prettier finds nested configs by itself, but reads ignore files only where it is started. */
export function prettierHomes(sources: Sources): Package[] {
  const ignoreFiles = sources.list(".prettierignore");
  const atRoot = dependsOn(sources.root, PRETTIER.dependency);
  return sources.packages.filter((home) => {
    if (!canRun(sources, home, PRETTIER)) return false;
    if (home === sources.root || !atRoot || directlyIn(home, ignoreFiles).length > 0) return true;
    return dependsOn(home, PRETTIER.dependency) && hasPrettierConfig(sources, home);
  });
}

export function prettierFormat(sources: Sources, home: Package, exclude: string[]): Declaration {
  const configs = sources.list(...PRETTIER_CONFIGS);
  const code = readConfigCode(
    sources,
    configs.filter((path) => IS_CODE.test(path)),
  );
  const settings = [
    ...configs
      .filter((path) => !IS_CODE.test(path))
      .map((path) => settingsIn(path, sources.read(path) ?? "")),
    ...sources.list("package.json").map((path) => jsonIn(sources.read(path))?.prettier ?? {}),
    ...sources.list("package.yaml").map((path) => dataOf(sources.read(path) ?? "")),
  ];
  // A text in place of the settings names a shared config, which may load plugins in its turn.
  const plain =
    code.reads === "listed" &&
    code.modules.length === 0 &&
    !/plugins|(default|=)\s*["']/.test(code.text) &&
    settings.every((one) => isFields(one) && !/plugins|"prettier":"/.test(JSON.stringify(one)));
  const imported = code.files.filter((path) => !configs.includes(path)).map(literalGlob);
  const inputs = plain ? [...PRETTIER_CONFIGS, ...ALSO_READ, ...imported] : [EVERYTHING];
  const known = code.reads !== "unknown";
  const cached = plain
    ? "If its config gains a plugin or an import, add what that reads to inputs."
    : "A plugin or a shared config may read any file, so every file is an input.";
  return declare(sources, home, {
    tool: PRETTIER,
    label: "prettier",
    role: "formats",
    comment: known ? cached : UNKNOWABLE,
    fields: {
      run: "--write --ignore-unknown --no-error-on-unmatched-pattern {files}",
      include: home === sources.root ? undefined : [inside(home)],
      exclude: ["pnpm-lock.yaml", "bun.lock", ...exclude],
      fix: true,
      inputs: known ? inputs : undefined,
      perFile: known || undefined,
      failCodes: [1, 2],
      env: optional(code.variables),
      hint: "Prettier could not format this. Correct the syntax that it reports, and stage the file.",
    },
  });
}

function settingsIn(path: string, text: string): unknown {
  return path.endsWith(".toml") ? { text } : (jsonIn(text) ?? dataOf(text));
}
