// The `vinaya` command. It picks the one bundle that these arguments need, since start-up is most of a hook's time.

import { plainCheck } from "./commands/flags/plain-check.js";
import { WORKER_ARGUMENT } from "./gate/builtin/worker-protocol.js";
import { loadBundle } from "./start/bundles.js";
import { isPlainAgentHook } from "./start/plain-agent.js";

const args = process.argv.slice(2);
if (args[0] === WORKER_ARGUMENT) loadBundle("worker");
else if (args[0] === "--side-hook") loadBundle("side-hook");
else if (plainCheck(args)) loadBundle("hook");
else loadBundle(isPlainAgentHook(args) ? "agent" : "main");
