import filter from "../../../../../config/templates/agent-filter.tpl";
import script from "../../../../../config/templates/agent-hook.sh";
import prelude from "../../../../../config/templates/hook-prelude.sh";
import { DENIED_TO_SCRIPT, MOST_PAYLOAD_MB } from "../../agent/limits.js";
import { AGENT_FOLDER, SCRIPT_PATH } from "../../agent/paths.js";
import { indent } from "../../output/text.js";
import { fill } from "../template.js";

const FILTER_PATH = `${AGENT_FOLDER}/filter.awk`;

/** What git may still do when Vinaya cannot run. The filter reads no options, so these only ever read. */
const READS =
  "status|log|diff|show|blame|grep|shortlog|describe|rev-parse|rev-list|ls-files|ls-tree|cat-file|merge-base|for-each-ref|help|version";

/** The tracked files that every installed agent shares, by their paths. */
export function agentScripts(): Map<string, string> {
  const values = {
    SCRIPT: SCRIPT_PATH,
    FILTER: FILTER_PATH,
    BYTES: String(MOST_PAYLOAD_MB * 2 ** 20 + 1024),
    DENIED: String(DENIED_TO_SCRIPT),
    PRELUDE: indent(fill(prelude, { HOOK: "agent" }).trimEnd(), "  "),
  };
  return new Map([
    [SCRIPT_PATH, fill(script, values)],
    [FILTER_PATH, fill(filter, { READS, LONGEST: "8000" })],
    [`${AGENT_FOLDER}/.gitattributes`, "* text eol=lf\n"],
  ]);
}
