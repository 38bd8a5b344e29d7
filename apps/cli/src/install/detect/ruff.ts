import { literalGlob } from "../../../../../checks/kit/index.js";
import { type Declaration, type Tool, UNKNOWABLE } from "./declare.js";
import { declareIn, pythonHomes, pythonManifests, usesPythonTool } from "./python.js";
import { resolveFrom, type Sources } from "./sources.js";

export const RUFF: Tool = { title: "Ruff", program: "ruff", dependency: "ruff" };

const OWN_CONFIGS = "{.,}ruff.toml";
const PYTHON = "*.{py,pyi,ipynb}";
const FLAGS = "--force-exclude --no-cache {files}";

export function ruff(sources: Sources): Declaration[] {
  const uses = (name: string): boolean => usesPythonTool(sources, name);
  const configs = new Set(sources.list(OWN_CONFIGS));
  if (configs.size === 0 && !uses("ruff")) return [];

  const extended: (string | undefined)[] = [];
  for (const path of pythonManifests(sources)) configs.add(path);
  for (const file of configs) {
    const name = /^\s*extend\s*=\s*["'](.+?)["']/m.exec(sources.read(file) ?? "")?.[1];
    if (name === undefined) continue;
    const base = resolveFrom(file, name);
    extended.push(base);
    if (base !== undefined) configs.add(base);
  }
  const known = !extended.includes(undefined);
  const bases = extended.flatMap((path) => (path === undefined ? [] : literalGlob(path)));
  const inputs = [OWN_CONFIGS, "pyproject.toml", ".gitignore", ".ignore", ...bases];

  const format: Declaration = {
    tool: RUFF,
    label: "ruff-format",
    role: "formats",
    comment: known ? undefined : UNKNOWABLE,
    fields: {
      run: `ruff format ${FLAGS}`,
      include: [PYTHON],
      fix: true,
      inputs: known ? inputs : undefined,
      perFile: known || undefined,
      failCodes: [1, 2],
      hint: "Ruff could not format this. Correct the syntax that it reports, and stage the file.",
    },
  };
  const lint: Declaration = {
    tool: RUFF,
    label: "ruff-lint",
    role: "lints",
    comment: known
      ? "Import order and package rules depend on which modules exist, so all are inputs."
      : UNKNOWABLE,
    fields: {
      run: `ruff check --no-fix --no-fix-only ${FLAGS}`,
      include: [PYTHON],
      inputs: known ? [PYTHON, ...inputs] : undefined,
      hint: "Correct what Ruff reports, and stage it. `ruff check --fix` applies the safe fixes.",
    },
  };
  const declarations = uses("black") || uses("yapf") ? [lint] : [format, lint];
  const homes = pythonHomes(sources, RUFF.program);
  return (homes.length > 0 ? homes : ["."]).flatMap((dir) => declarations.map((one) => declareIn(dir, one)));
}
