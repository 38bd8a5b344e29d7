import { join, posix } from "node:path";
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import { AGENT_FOLDER, AGENTS } from "../../agent/paths.js";
import type { Agent } from "../../agent/types.js";
import type { Repo } from "../../git/repo.js";
import { statIfExists } from "../../system/files.js";
import { type Change, joinPlans, type Plan } from "../changes.js";
import { undoConfigEdit } from "../config-file.js";
import { readEditable, textDigest } from "../tree-files.js";
import { SETTINGS } from "./entries.js";
import { PACK, readSettings, recordChange } from "./plan-install.js";
import { type AgentRecord, installedAgents, RECORD_PATH, readAgentRecord } from "./record.js";
import { agentScripts } from "./scripts.js";
import { hasEntries, withoutEntries } from "./settings.js";

/** The folders are those that installing made. Each may go if the changes leave it empty. */
export function planAgentRemoval(
  repo: Repo,
  leaving: readonly Agent[],
): Outcome<Plan & { folders: string[] }> {
  const read = readAgentRecord(repo);
  if (!read.ok) return read;
  const record = read.value;
  const startsScript = (agent: Agent): boolean => {
    const text = readEditable(repo, SETTINGS[agent].path);
    return text.ok && hasEntries(SETTINGS[agent], text.value ?? "");
  };
  const present = AGENTS.filter((agent) => agent in record.agents || startsScript(agent));
  const changes: Change[] = [];
  for (const agent of present.filter((name) => leaving.includes(name))) {
    const text = readSettings(repo, agent);
    if (!text.ok) return text;
    if (text.value === undefined || !startsScript(agent)) continue;
    const content = withoutEntries(SETTINGS[agent], text.value, record.agents[agent]);
    const path = join(repo.root, SETTINGS[agent].path);
    changes.push(
      content === undefined
        ? { kind: "remove", path }
        : { kind: "update", path, content, why: "takes out Vinaya's hooks" },
    );
  }
  if (!present.some((agent) => leaving.includes(agent))) return ok({ changes, notes: [], folders: [] });

  if (present.some((agent) => !leaving.includes(agent))) {
    const staying = installedAgents(record).filter((agent) => !leaving.includes(agent));
    const agents = Object.fromEntries(staying.map((agent) => [agent, record.agents[agent]]));
    const theirs = leaving.map((agent) => posix.dirname(SETTINGS[agent].path));
    const recorded = recordChange(repo, {
      ...record,
      agents,
      folders: record.folders.filter((path) => !theirs.includes(path)),
    });
    return recorded.ok
      ? ok({ changes: [...changes, ...recorded.value], notes: [], folders: record.folders })
      : recorded;
  }
  const files = [...agentScripts().keys(), RECORD_PATH]
    .map((path): Change => ({ kind: "remove", path: join(repo.root, path) }))
    .filter(({ path }) => statIfExists(path)?.isFile());
  const plan = joinPlans({ changes }, switchOff(repo, record), { changes: files });
  return ok({ ...plan, folders: [...record.folders, AGENT_FOLDER] });
}

function switchOff(repo: Repo, { config }: AgentRecord): Partial<Plan> {
  const text = config && readEditable(repo, config.path);
  if (!config || !text?.ok || text.value === undefined) return {};
  const path = join(repo.root, config.path);
  if (textDigest(text.value) === config.created) return { changes: [{ kind: "remove", path }] };
  const content = undoConfigEdit(text.value, config);
  return content === undefined
    ? { notes: [`The lines for ${PACK} in ${config.path} have been edited, so they are kept.`] }
    : { changes: [{ kind: "update", path, content, why: `switches off the pack ${PACK}` }] };
}
