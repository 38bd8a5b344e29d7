// `vinaya check` in its everyday forms, in a bundle that holds no other command.
import { check } from "../commands/check.js";
import { plainCheck, splitHookArgs } from "../commands/flags/plain-check.js";
import { isFlushed } from "../output/outlet.js";
import { exitAtLateSignals } from "../system/interrupt.js";
import { runToExit } from "./finish.js";

exitAtLateSignals();
void runToExit((args) => {
  const { names = [], flags = {} } = plainCheck(args) ?? {};
  return check(names, splitHookArgs(args).hookArgs, flags);
}).then(() => {
  // Git and the worker end when their input does, and taking the heap apart would only keep the user waiting.
  if (isFlushed()) process.exit();
});
