import commit from "../../../../config/templates/hook-commit.sh";
import postCommit from "../../../../config/templates/hook-post-commit.sh";
import postMerge from "../../../../config/templates/hook-post-merge.sh";
import prelude from "../../../../config/templates/hook-prelude.sh";
import prepare from "../../../../config/templates/hook-prepare.sh";
import push from "../../../../config/templates/hook-push.sh";
import { indent } from "../output/text.js";
import { hasSideWork, runsGate } from "../policy/hooks.js";
import type { Policy } from "../policy/types.js";
import { fill } from "./template.js";

export const SCRIPTS_FOLDER = ".vinaya/hooks";
export const SHEBANG = "#!/bin/sh\n";

export function scriptPath(hook: string): string {
  return `${SCRIPTS_FOLDER}/${hook}`;
}

const OWN_CALLS: Readonly<Record<string, string>> = { "pre-commit": commit, "pre-push": push };

const FLAGS: Readonly<Record<string, string>> = {
  "commit-msg": '--local --message-file "$1" -- "$@"',
};

const SIDE_WORK: Readonly<Record<string, string>> = {
  "prepare-commit-msg": prepare,
  "post-commit": postCommit,
  "post-merge": postMerge,
};

/** It ends the script only on a failure, so that the user's lines below it still run. */
export function hookBody(hook: string, policy?: Policy): string {
  const flags = FLAGS[hook] ?? `--diff-only --local --stage ${hook} -- "$@"`;
  const call = `VINAYA_HOST=hook "$vinaya_bin" check --all ${flags} || exit\n`;
  const start = fill(prelude, { HOOK: hook });
  const gate = start + (OWN_CALLS[hook] ?? call);
  if (policy === undefined || !hasSideWork(policy, hook)) return gate;
  const side = fill(SIDE_WORK[hook] ?? "", { PRELUDE: indent(start.trimEnd(), "  ") });
  return runsGate(policy, hook) ? side + gate : side;
}
