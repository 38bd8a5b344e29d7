// A dry run starts no hook, so it says what `test-before-commit` is sure to refuse.
import { isTested } from "../../../../checks/formats/test-receipts.js";
import type { Finding } from "../../../../checks/kit/index.js";
import { needsTest } from "../../../../checks/packs/work-session/test-before-commit.js";
import { acceptedBy, isOn, settingsOf } from "../policy/sessions.js";
import { testCommand } from "./evidence.js";
import type { Subject } from "./request.js";

export function untestedWarning(root: string, { review, policy, runs }: Subject): Finding[] {
  const settings = settingsOf(policy);
  const accepted = acceptedBy(settings);
  // A check that counts as a test has yet to run, in the hook.
  if (!isOn({ policy }, "test-before-commit") || !settings["test.required"] || accepted.checks.length > 0)
    return [];
  if (isTested(runs, accepted) || !review.paths.some(needsTest(settings))) return [];
  return [
    {
      code: "untested",
      severity: "warning",
      message: "These files have not been tested as they are now, and a commit needs that.",
      hint: `Before you commit, run: ${testCommand(root, review, accepted.commands[0])}`,
    },
  ];
}
