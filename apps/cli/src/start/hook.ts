// `vinaya check` as the hooks call it, in a bundle that holds no other command.
import { check } from "../commands/check.js";
import { runToExit } from "./finish.js";
import { plainCheckFlags, splitHookArgs } from "./plain-check.js";

void runToExit((args) => check([], splitHookArgs(args).hookArgs, plainCheckFlags(args)));
