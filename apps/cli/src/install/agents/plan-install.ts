import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { cleanText, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { SCRIPT_PATH } from "../../agent/paths.js";
import type { Agent } from "../../agent/types.js";
import type { Repo } from "../../git/repo.js";
import { hasSessions } from "../../policy/sessions.js";
import type { Policy } from "../../policy/types.js";
import type { Change, Plan } from "../changes.js";
import { configChanges, editConfig, openConfig } from "../config-file.js";
import { stagingForMode } from "../generated.js";
import { foldersMadeBy } from "../managed.js";
import { readProject } from "../project.js";
import { isExecutable, readEditable, textDigest } from "../tree-files.js";
import { SETTINGS } from "./entries.js";
import { type AgentRecord, installedAgents, RECORD_PATH, readAgentRecord } from "./record.js";
import { agentScripts } from "./scripts.js";
import { settingsFault, withEntries } from "./settings.js";

export const PACK = "agent-guard";

const TRUST =
  "Codex skips a project's hooks, without a word, until you trust them. Start codex here and accept them at its prompt or under /hooks. Everyone on the team does so, and again when they change.";

export async function planAgentInstall(repo: Repo, agent: Agent): Promise<Outcome<Plan>> {
  const record = readAgentRecord(repo);
  if (!record.ok) return record;
  const project = readProject(repo.root);
  if (!project.ok) return project;
  const config = await openConfig(repo, project.value);
  if (!config.ok) return config;
  const isOn = config.value.policy.packs.includes(PACK);
  const edited = isOn ? config : editConfig(config.value, ["packs", PACK], true);
  if (!edited.ok) return edited;
  const { edits, original, text } = edited.value;
  const created = original === undefined ? textDigest(text) : undefined;
  const next = edits[0] ? { ...record.value, config: { ...edits[0], created } } : record.value;
  const changes = configChanges(repo, edited.value, `switches on the pack ${PACK}`);
  return bringInLine(repo, config.value.policy, [agent], next, changes);
}

/** For the agents that are installed. It leaves the config alone, where a team may have switched the pack off. */
export async function planAgentUpgrade(repo: Repo, policy: Policy): Promise<Outcome<Plan>> {
  const record = readAgentRecord(repo);
  if (!record.ok) return record;
  const agents = installedAgents(record.value);
  return agents.length === 0
    ? ok({ changes: [], notes: [] })
    : bringInLine(repo, policy, agents, record.value, []);
}

async function bringInLine(
  repo: Repo,
  policy: Policy,
  agents: readonly Agent[],
  before: AgentRecord,
  config: Change[],
): Promise<Outcome<Plan>> {
  const record = { ...before, agents: { ...before.agents } };
  const changes = [...config];
  const notes: string[] = [];
  for (const [path, content] of agentScripts()) {
    const text = readEditable(repo, path);
    if (!text.ok) return text;
    const executable = path === SCRIPT_PATH;
    if (text.value === content && (!executable || isExecutable(join(repo.root, path)))) continue;
    changes.push({ ...writing(repo, path, text.value, content), executable });
  }
  for (const agent of agents) {
    const settings = SETTINGS[agent];
    const original = readSettings(repo, agent);
    if (!original.ok) return original;
    const { text, traces } = withEntries(settings, original.value, record.agents[agent], hasSessions(policy));
    record.agents[agent] = traces;
    if (text === original.value) continue;
    changes.push(writing(repo, settings.path, original.value, text));
    if (agent === "codex") notes.push(TRUST);
  }
  record.folders = [...new Set([...record.folders, ...foldersMadeBy(repo, changes)])];
  const recorded = recordChange(repo, record);
  if (!recorded.ok) return recorded;
  // The record comes first, so that an install that is cut short can still be undone.
  return ok({
    changes: [...recorded.value, ...changes, ...(await stagingForMode(repo, [SCRIPT_PATH]))],
    notes,
  });
}

export function readSettings(repo: Repo, agent: Agent): Outcome<string | undefined> {
  const text = readEditable(repo, SETTINGS[agent].path);
  if (!text.ok) return text;
  const fault = settingsFault(SETTINGS[agent], text.value ?? "");
  return fault.ok ? text : fault;
}

export function recordChange(
  repo: Repo,
  { version, agents, config, folders }: AgentRecord,
): Outcome<Change[]> {
  const text = readEditable(repo, RECORD_PATH);
  if (!text.ok) return text;
  const content = `${JSON.stringify({ version, agents, config, folders }, null, 2)}\n`;
  // A formatter may have laid it out its own way.
  const isSame =
    text.value !== undefined && isDeepStrictEqual(JSON.parse(cleanText(text.value)), JSON.parse(content));
  return ok(isSame ? [] : [writing(repo, RECORD_PATH, text.value, content)]);
}

function writing(
  repo: Repo,
  path: string,
  old: string | undefined,
  content: string,
): Extract<Change, { content: string }> {
  return { kind: old === undefined ? "create" : "update", path: join(repo.root, path), content };
}
