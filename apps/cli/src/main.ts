import { dispatch } from "./commands/dispatch.js";
import { runToExit } from "./start/finish.js";

void runToExit(dispatch);
