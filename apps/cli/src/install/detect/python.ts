// What a Python project says of the tools that it uses.
import type { Sources } from "./sources.js";

export function pythonManifests(sources: Sources): string[] {
  return sources.list("pyproject.toml", "/{*-,}requirements*.txt", "/requirements/*.txt");
}

/** Whether a manifest configures the tool or requires it. */
export function usesPythonTool(sources: Sources, name: string): boolean {
  const mention = new RegExp(`^\\s*\\[+tool\\.${name}[\\].]|(^|["'])${name}\\s*([=<>~!;"']|$)`, "m");
  return pythonManifests(sources).some((path) => mention.test(sources.read(path) ?? ""));
}
