// `vinaya check` as the hooks call it, in a bundle that holds no other command.
import { check } from "../commands/check.js";
import { plainCheckFlags, splitHookArgs } from "../commands/flags/plain-check.js";
import { isFlushed } from "../output/outlet.js";
import { runToExit } from "./finish.js";

void runToExit((args) => check([], splitHookArgs(args).hookArgs, plainCheckFlags(args) ?? {})).then(() => {
  // Git and the worker end when their input does, and taking the heap apart would only keep the user waiting.
  if (isFlushed()) process.exit();
});
