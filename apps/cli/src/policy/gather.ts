import type { Problem } from "../../../../checks/kit/index.js";
import { listOf } from "./check-spec.js";
import { refusal, type Sources } from "./compile.js";
import { aboutFile, type ConfigFile, configsIn } from "./config-files.js";
import { findExtended } from "./extends.js";
import { CONFIG_FILES, mergeSettings, type Role } from "./layers.js";
import { type ParsedLayer, parseLayer } from "./parse.js";
import { projectFolders } from "./projects.js";
import type { PolicyReader } from "./reader.js";
import type { ConfigProblem } from "./types.js";

/** How many `extends` steps may lie between a config and a file beneath it. */
const MOST_STEPS = 10;

export type Gathered = { ok: true; sources: Sources } | { ok: false; problems: ConfigProblem[] };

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
  const root = await chainOf(shared, "root");
  const globs = listOf(mergeSettings(root.layers.map(({ config }) => config)).projects);
  const folders = globs.length === 0 || root.problems.length > 0 ? [] : await projectFolders(globs, reader);
  const projects = await Promise.all(folders.map((folder) => projectIn(folder, reader)));
  const local = await chainOf(own ?? { files: [], reader }, "local");

  const problems = [root, ...projects, local].flatMap((chain) => chain.problems);
  if (problems.length > 0) return refusal(problems);
  const configured = projects.flatMap(({ folder, layers }) =>
    layers.length > 0 ? [{ folder, layers }] : [],
  );
  return { ok: true, sources: { root: root.layers, projects: configured, local: local.layers } };
}

async function projectIn(folder: string, reader: PolicyReader): Promise<Chain & { folder: string }> {
  const files = await configsIn(reader, folder);
  if (files[0] === undefined || !/^-|[\p{Cc}\p{Bidi_Control}]/u.test(folder)) {
    return { folder, ...(await chainOf({ files, reader }, "project")) };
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
async function chainOf({ files, reader }: Start, role: Role): Promise<Chain> {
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
    if (!parsed.ok) {
      chain.problems.push(...parsed.problems);
      return;
    }
    const trail = [...above, file];
    for (const [at, entry] of listOf(parsed.layer.config.extends).entries()) {
      const next = await findExtended(entry, file, reader);
      const problem = next.ok ? trailFault(trail, next.value[0]?.file ?? "") : next.problem;
      if (problem) chain.problems.push(...parsed.layer.place([{ ...problem, path: ["extends", at] }]));
      else if (next.ok) await add(next.value, trail);
    }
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
  if (trail.length <= MOST_STEPS) return undefined;
  const message = `${next} lies more than ${MOST_STEPS} extends steps beneath ${trail[0]}.`;
  return { code, message, hint: "Shorten the chain: one file may extend several others." };
}
