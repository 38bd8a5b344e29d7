import type { Pack } from "../../kit/index.js";
import { checkExclude, deniedCommands, gateRemoval, noVerify } from "./commands.js";
import { hooksPathOverride } from "./hooks-path-override.js";
import { ghPr, protectedFiles, stopGate } from "./work.js";

export const agentGuard: Pack = {
  name: "agent-guard",
  summary: "Keeps a coding agent from going around the gate.",
  details: `\`vinaya agent install\` switches it on. It asks for no message schema, and binds only agents: nothing changes for people or in CI. \`false\` under \`checks\` switches off one guard.

\`\`\`yaml
packs:
  agent-guard:
    deny:
      git push --force: Use --force-with-lease.
      npm publish: Releases come from CI.
    protect: [db/migrations/]
checks:
  stop-gate: false
\`\`\`

This guards against mistakes. It is no sandbox: an agent that can run a script can do things that the hook never sees. CI is the authority.`,
  checks: [],
  guards: [
    noVerify,
    hooksPathOverride,
    checkExclude,
    gateRemoval,
    deniedCommands,
    protectedFiles,
    ghPr,
    stopGate,
  ],
};
