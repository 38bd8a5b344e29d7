import { dispatch } from "./commands/dispatch.js";
import { CALL_ARGUMENT } from "./mcp/protocol.js";
import { runToExit } from "./start/finish.js";

void runToExit(async (args) =>
  args[0] === CALL_ARGUMENT ? (await import("./commands/mcp-call.js")).answerCall() : dispatch(args),
);
