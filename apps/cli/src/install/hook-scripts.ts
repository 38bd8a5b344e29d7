import prelude from "../../../../config/templates/hook-prelude.sh";
import push from "../../../../config/templates/hook-push.sh";
import { fill } from "./template.js";

export const SCRIPTS_FOLDER = ".vinaya/hooks";
export const SHEBANG = "#!/bin/sh\n";

export function scriptPath(hook: string): string {
  return `${SCRIPTS_FOLDER}/${hook}`;
}

const FLAGS: Readonly<Record<string, string>> = {
  "pre-commit": "--diff-only --local --skip-full --fix",
  "commit-msg": '--local --message-file "$1" -- "$@"',
};

/** It ends the script only on a failure, so that the user's lines below it still run. */
export function hookBody(hook: string): string {
  const flags = FLAGS[hook] ?? `--diff-only --local --stage ${hook} -- "$@"`;
  const call = hook === "pre-push" ? push : `VINAYA_HOST=hook "$vinaya_bin" check --all ${flags} || exit\n`;
  return fill(prelude, { HOOK: hook }) + call;
}
