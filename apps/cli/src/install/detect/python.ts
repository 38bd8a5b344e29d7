// What a Python project says of the tools that it uses.
import { posix } from "node:path";
import { literalGlob } from "../../../../../checks/kit/index.js";
import { PROJECT_BINS } from "../../gate/command/env.js";
import type { Declaration } from "./declare.js";
import type { Sources } from "./sources.js";

export function pythonManifests(sources: Sources): string[] {
  return sources.list("pyproject.toml", "{*-,}requirements*.txt", "/requirements/*.txt");
}

/** Whether a manifest configures the tool or requires it. */
export function usesPythonTool(sources: Sources, name: string): boolean {
  const mention = new RegExp(`^\\s*\\[+tool\\.${name}[\\].]|(^|["'])${name}\\s*([=<>~!;"']|$)`, "m");
  return pythonManifests(sources).some((path) => mention.test(sources.read(path) ?? ""));
}

/** The folders whose own environment has the program. One at the root serves them all. */
export function pythonHomes(sources: Sources, program: string): string[] {
  const isIn = (dir: string): boolean =>
    PROJECT_BINS.some((bin) =>
      ["", ".exe"].some((ending) => sources.has(`${dir}/${bin}/${program}${ending}`)),
    );
  return isIn(".") ? ["."] : [...new Set(pythonManifests(sources).map(posix.dirname))].filter(isIn);
}

/** The check, run in that folder so that it finds the environment there. */
export function declareIn(dir: string, declaration: Declaration): Declaration {
  if (dir === ".") return declaration;
  const { run, include, ...rest } = declaration.fields;
  const within = include?.map((glob) => `${literalGlob(dir)}/**/${glob}`);
  return {
    ...declaration,
    label: `${declaration.label}-${dir}`,
    fields: { run, cwd: dir, include: within, ...rest },
  };
}
