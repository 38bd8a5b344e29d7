// Which agents are installed, and what it takes to put each file back as it was. It needs no `init`.
import * as v from "valibot";
import { parseJsonObject } from "../../../../../checks/formats/json.js";
import { cleanText, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { AGENT_FOLDER, AGENTS } from "../../agent/paths.js";
import type { Agent } from "../../agent/types.js";
import type { Repo } from "../../git/repo.js";
import { CONFIG_FILES } from "../../policy/layers.js";
import { newerRecord, type RecordedEdit } from "../managed.js";
import { readEditable, staysInside } from "../tree-files.js";
import type { Traces } from "./settings.js";

export const RECORD_PATH = `${AGENT_FOLDER}/installed.json`;

export interface AgentRecord {
  version: 1;
  agents: Partial<Record<Agent, Traces>>;
  /** The edit that switched the pack on. `created` is the digest of a config that was written for it. */
  config?: RecordedEdit & { created?: string };
  folders: string[];
}

const traces = v.object({
  empty: v.record(v.string(), v.string()),
  added: v.array(v.string()),
  blank: v.optional(v.string()),
});
const schema = v.object({
  version: v.literal(1),
  agents: v.record(v.picklist(AGENTS), traces),
  config: v.optional(
    v.object({
      path: v.picklist(CONFIG_FILES),
      removed: v.string(),
      inserted: v.string(),
      created: v.optional(v.string()),
    }),
  ),
  folders: v.array(v.string()),
});

export function readAgentRecord(repo: Repo): Outcome<AgentRecord> {
  const text = readEditable(repo, RECORD_PATH);
  if (!text.ok) return text;
  if (text.value === undefined) return ok({ version: 1, agents: {}, folders: [] });
  const data = parseJsonObject(cleanText(text.value), RECORD_PATH, "managed-damaged");
  const newer = data.ok ? newerRecord(RECORD_PATH, data.value.version) : undefined;
  if (newer) return newer;
  const parsed = v.safeParse(schema, data.ok ? data.value : undefined);
  if (parsed.success && parsed.output.folders.every((path) => staysInside(repo, path)))
    return ok(parsed.output);
  return failure(
    "managed-damaged",
    `${RECORD_PATH} is damaged.`,
    `Restore it with: git checkout HEAD -- ${RECORD_PATH}\nOr delete it and run this again.`,
  );
}

export function installedAgents({ agents }: AgentRecord): Agent[] {
  return AGENTS.filter((agent) => agents[agent] !== undefined);
}
