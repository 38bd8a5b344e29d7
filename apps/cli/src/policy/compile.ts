import type { Stack } from "./layers.js";
import { MOST_PROBLEMS } from "./limits.js";
import { describeLocalChanges } from "./local-changes.js";
import { type ParsedLayer, parseLayer } from "./parse.js";
import { resolveStack } from "./resolve.js";
import type { ConfigProblem, LoadedPolicy } from "./types.js";

export type Sources = Stack<ParsedLayer>;

/** The policy that these files make. It reads nothing. */
export function compileSources(sources: Sources): LoadedPolicy {
  const shared = compile({ ...sources, local: [] });
  if (!shared.ok || sources.local.length === 0) return shared;
  const own = compile(sources);
  if (!own.ok) return own;
  const localNote = describeLocalChanges(shared.policy, own.policy);
  return localNote === undefined
    ? shared
    : { ok: true, policy: { ...own.policy, localNote }, shared: shared.policy };
}

/** The policy that these bytes would make as the root config, alone or among files that were read before. */
export function compilePolicy(file: string, bytes: Uint8Array, around?: Sources): LoadedPolicy {
  const parsed = parseLayer(file, bytes, "root");
  if (!parsed.ok) return parsed;
  const beneath = around?.root.filter((layer) => layer.file !== file) ?? [];
  return compileSources({ projects: [], local: [], ...around, root: [...beneath, parsed.layer] });
}

function compile(sources: Sources): LoadedPolicy {
  const { policy, faults } = resolveStack(sources);
  if (faults.length === 0) return { ok: true, policy };
  const layers = [
    ...sources.root,
    ...sources.projects.flatMap((project) => project.layers),
    ...sources.local,
  ];
  return refusal(layers.flatMap((layer) => layer.place(faults.filter(({ file }) => file === layer.file))));
}

/** A file that several projects extend would otherwise have each problem listed once for each of them. */
export function refusal(problems: readonly ConfigProblem[]): { ok: false; problems: ConfigProblem[] } {
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return { ok: false, problems: [...distinct.values()].slice(0, MOST_PROBLEMS) };
}
