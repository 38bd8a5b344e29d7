// `vinaya agent hook` as the installed script calls it, in a bundle that holds no other command.
import { agentHook } from "../commands/agent-hook.js";
import { runToExit } from "./finish.js";
import { plainAgent } from "./plain-agent.js";

void runToExit((args) => agentHook({ agent: plainAgent(args) }));
