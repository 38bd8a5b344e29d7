import type { Problem } from "../../../../checks/kit/index.js";
import { Budget } from "./budget.js";
import { listOf } from "./check-spec.js";
import { refusal, type Sources } from "./compile.js";
import { aboutFile, type ConfigFile, configsIn } from "./config-files.js";
import { findExtended } from "./extends.js";
import { CONFIG_FILES, mergeSettings, type Role } from "./layers.js";
import { MOST_CONFIG_VALUES, MOST_EXTENDS_STEPS, MOST_PROBLEMS } from "./limits.js";
import { type ParsedLayer, parseLayer } from "./parse.js";
import { projectFolders } from "./projects.js";
import type { PolicyReader } from "./reader.js";
import type { ConfigProblem, Fault } from "./types.js";

type Gathered = { ok: true; sources: Sources } | { ok: false; problems: ConfigProblem[] };

/** A file that was found, if any, and the reader for what it refers to. */
export interface Start {
  files: ConfigFile[];
  reader: PolicyReader;
}

interface Chain {
  layers: ParsedLayer[];
  problems: ConfigProblem[];
}

/** Reads and parses every file that the root config and the local file lead to. */
export async function gatherSources(shared: Start, own?: Start): Promise<Gathered> {
  const { reader } = shared;
  const budget = new Budget();
  const root = await chainOf(shared, "root", budget);
  const globs = listOf(mergeSettings(root.layers.map(({ config }) => config)).projects);
  const folders = globs.length === 0 || root.problems.length > 0 ? [] : await projectFolders(globs, reader);
  const projects: (Chain & { folder: string })[] = [];
  // One at a time, so that nothing more is read once the budget is spent.
  for (const folder of folders) if (!budget.problem) projects.push(await projectIn(folder, reader, budget));
  const local = await chainOf(own ?? { files: [], reader }, "local", budget);
  for (const { layers } of [root, ...projects])
    budget.spendOnDefaults(layers, [...root.layers, ...local.layers]);

  const problems = [root, ...projects, local].flatMap((chain) => chain.problems);
  if (budget.problem && problems.length === 0) problems.push(budget.problem);
  if (problems.length > 0) return refusal(problems);
  const configured = projects.flatMap(({ folder, layers }) =>
    layers.length > 0 ? [{ folder, layers }] : [],
  );
  return { ok: true, sources: { root: root.layers, projects: configured, local: local.layers } };
}

async function projectIn(
  folder: string,
  reader: PolicyReader,
  budget: Budget,
): Promise<Chain & { folder: string }> {
  const files = await configsIn(reader, folder);
  if (files[0] === undefined || !/^-|[\p{Cc}\p{Bidi_Control}]/u.test(folder)) {
    return { folder, ...(await chainOf({ files, reader }, "project", budget)) };
  }
  const problem = aboutFile(
    files[0].file,
    "config-check-name",
    `The folder ${JSON.stringify(folder)} starts with a dash or holds a control character, so its checks could not be named in a command.`,
    "Rename the folder, or leave it out of projects.",
  );
  return { folder, layers: [], problems: [problem] };
}

/** A file on top of all that it extends. A file that is reached twice counts once, at its lowest place. */
async function chainOf({ files, reader }: Start, role: Role, budget: Budget): Promise<Chain> {
  const chain: Chain = { layers: [], problems: [] };
  const seen = new Set<string>();

  async function add([found, second]: ConfigFile[], above: string[]): Promise<void> {
    if (found === undefined || seen.has(found.file)) return;
    const { file, bytes } = found;
    seen.add(file);
    if (second !== undefined) {
      const message = `Both ${file} and ${second.file} exist, and only one can be the policy.`;
      const hint = "Move what you need into one of them and delete the other.";
      chain.problems.push(aboutFile(second.file, "config-duplicate", message, hint));
      return;
    }
    // The root config is still that when a draft extends it.
    const extended = role === "root" && above.length > 0 && !CONFIG_FILES.includes(file);
    const parsed = parseLayer(file, bytes, extended ? "extended" : role);
    // A file that was refused took its time too.
    const guessed = {
      size: bytes.length,
      values: Math.min(bytes.length / 2, MOST_CONFIG_VALUES),
      config: {},
    };
    budget.spendOnFile(file, parsed.ok ? parsed.layer : guessed);
    if (!parsed.ok) {
      chain.problems.push(...parsed.problems);
      return;
    }
    const trail = [...above, file];
    const named = new Set<string>();
    const faults: Fault[] = [];
    for (const [at, entry] of listOf(parsed.layer.config.extends).entries()) {
      if (named.has(entry)) continue;
      named.add(entry);
      if (budget.problem || chain.problems.length + faults.length >= MOST_PROBLEMS) break;
      const next = await findExtended(entry, file, reader);
      const problem = next.ok ? trailFault(trail, next.value[0]?.file ?? "") : next.problem;
      if (problem) faults.push({ ...problem, path: ["extends", at] });
      else if (next.ok) await add(next.value, trail);
    }
    chain.problems.push(...parsed.layer.place(faults));
    chain.layers.push(parsed.layer);
  }

  await add(files, []);
  return chain;
}

function trailFault(trail: readonly string[], next: string): Problem | undefined {
  const code = "config-extends";
  if (trail.includes(next)) {
    const circle = [...trail.slice(trail.indexOf(next)), next].join(" extends ");
    return { code, message: `The files form a circle: ${circle}.`, hint: "Remove this entry." };
  }
  if (trail.length <= MOST_EXTENDS_STEPS) return undefined;
  const message = `${next} lies more than ${MOST_EXTENDS_STEPS} extends steps beneath ${trail[0]}.`;
  return { code, message, hint: "Shorten the chain: one file may extend several others." };
}
