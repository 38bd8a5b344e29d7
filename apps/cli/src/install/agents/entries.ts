// Where each agent keeps a project's hooks, and what Vinaya adds there.
import { CODEX_END_TIMEOUT, INSTALLED_TIMEOUT } from "../../agent/limits.js";
import { SCRIPT_PATH, SETTINGS_PATHS } from "../../agent/paths.js";
import type { Agent } from "../../agent/types.js";

export interface AgentSettings {
  title: string;
  path: string;
  /** Top-level keys without which the agent does not read the file. */
  required: Readonly<Record<string, unknown>>;
  /** For each event, the item of its list. */
  entries: Readonly<Record<string, object>>;
  /** The further events, which only a work session has a use for. */
  sessionEntries: Readonly<Record<string, object>>;
}

// A missing script must not reach `sh`, whose exit code 2 would block every call.
const RUN = `exec sh ${SCRIPT_PATH}`;
const FROM_PROJECT = `cd "\${CLAUDE_PROJECT_DIR:-.}" && `;

/** These agents may start a hook in any folder of the project. */
function upwards(agent: Agent): string {
  return `until [ -f ${SCRIPT_PATH} ]; do [ "$PWD" != / ] && cd .. || exit 1; done; ${RUN} ${agent}`;
}

function nested(
  matcher: string,
  command: string,
  atEnd: number,
): Pick<AgentSettings, "entries" | "sessionEntries"> {
  const hooks = (timeout: number): object[] => [{ type: "command", command, timeout }];
  return {
    entries: {
      PreToolUse: { matcher, hooks: hooks(INSTALLED_TIMEOUT.call) },
      Stop: { hooks: hooks(INSTALLED_TIMEOUT.gate) },
    },
    sessionEntries: {
      SessionStart: { hooks: hooks(INSTALLED_TIMEOUT.gate) },
      PostToolUse: { matcher: "Bash", hooks: hooks(INSTALLED_TIMEOUT.call) },
      PreCompact: { hooks: hooks(INSTALLED_TIMEOUT.call) },
      // Without a timeout of its own, it would be cut off after a second and a half.
      SessionEnd: { hooks: hooks(atEnd) },
    },
  };
}

/** Codex and Cursor may give the line to the user's own shell, whichever that is. */
const inSh = (agent: Agent): string => `sh -c '${upwards(agent)}'`;

export const SETTINGS: Readonly<Record<Agent, AgentSettings>> = {
  claude: {
    title: "Claude Code",
    path: SETTINGS_PATHS.claude,
    required: {},
    ...nested(
      "Bash|Edit|MultiEdit|Write|NotebookEdit",
      FROM_PROJECT + upwards("claude"),
      INSTALLED_TIMEOUT.gate,
    ),
  },
  codex: {
    title: "Codex",
    path: SETTINGS_PATHS.codex,
    required: {},
    ...nested("Bash|apply_patch|Edit|Write", inSh("codex"), CODEX_END_TIMEOUT),
  },
  cursor: {
    title: "Cursor",
    path: SETTINGS_PATHS.cursor,
    required: { version: 1 },
    entries: {
      beforeShellExecution: { command: inSh("cursor"), timeout: INSTALLED_TIMEOUT.call },
      stop: { command: inSh("cursor"), timeout: INSTALLED_TIMEOUT.gate },
    },
    sessionEntries: {},
  },
};
