import { SCRIPT_PATH } from "../../agent/paths.js";
import type { Repo } from "../../git/repo.js";
import { hasSessions } from "../../policy/sessions.js";
import type { Policy } from "../../policy/types.js";
import { SETTINGS } from "../agents/entries.js";
import { PACK, readSettings } from "../agents/plan-install.js";
import { installedAgents, readAgentRecord } from "../agents/record.js";
import { agentScripts } from "../agents/scripts.js";
import { hasEntries, withEntries } from "../agents/settings.js";
import { readEditable } from "../tree-files.js";
import { error, fine, type Item, itemOf, warning } from "./item.js";

/** The settings are the team's, so they follow `shared`, which is the policy without the local file. */
export function agentItems(repo: Repo, policy: Policy | undefined, shared: Policy | undefined): Item[] {
  const record = readAgentRecord(repo);
  if (!record.ok) return [itemOf("error", record.problem)];
  const agents = installedAgents(record.value);
  const cure = (agent = agents[0] ?? "claude"): string => `Run: vinaya agent install ${agent}`;
  if (agents.length === 0) {
    const message = `The pack ${PACK} is on, but no agent's settings start the hook.`;
    return policy?.packs.includes(PACK) ? [warning("agent-not-installed", message, cure())] : [];
  }

  const scripts = [...agentScripts()].flatMap(([path, wanted]): Item[] => {
    const text = readEditable(repo, path);
    if (!text.ok) return [itemOf("error", text.problem)];
    if (text.value === undefined) return [error("agent-script-missing", `${path} does not exist.`, cure())];
    const message = `${path} was edited, or written by another version of Vinaya.`;
    return text.value === wanted ? [] : [warning("agent-script-outdated", message, cure())];
  });
  const settings = agents.flatMap((agent): Item[] => {
    const { path, title } = SETTINGS[agent];
    const text = readSettings(repo, agent);
    if (!text.ok) return [itemOf("error", text.problem)];
    if (!hasEntries(SETTINGS[agent], text.value ?? "")) {
      return [error("agent-not-armed", `${path} no longer starts ${SCRIPT_PATH}.`, cure(agent))];
    }
    const fits = (sessions: boolean): boolean =>
      withEntries(SETTINGS[agent], text.value, undefined, sessions).text === text.value;
    const sessions = shared ? hasSessions(shared) : fits(true);
    if (!fits(sessions)) {
      const fault = fits(!sessions)
        ? `date from before the pack work-session was switched ${sessions ? "on" : "off"}`
        : "are edited or old";
      return [warning("agent-settings-outdated", `Vinaya's hooks in ${path} ${fault}.`, cure(agent))];
    }
    return scripts.length > 0 ? [] : [fine("agent-armed", `The hooks for ${title} are up to date.`)];
  });
  return [...scripts, ...settings];
}
