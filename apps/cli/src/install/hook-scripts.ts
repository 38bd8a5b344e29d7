import commit from "../../../../config/templates/hook-commit.sh";
import prelude from "../../../../config/templates/hook-prelude.sh";
import push from "../../../../config/templates/hook-push.sh";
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

/** It ends the script only on a failure, so that the user's lines below it still run. */
export function hookBody(hook: string): string {
  const flags = FLAGS[hook] ?? `--diff-only --local --stage ${hook} -- "$@"`;
  const call = `VINAYA_HOST=hook "$vinaya_bin" check --all ${flags} || exit\n`;
  return fill(prelude, { HOOK: hook }) + (OWN_CALLS[hook] ?? call);
}
