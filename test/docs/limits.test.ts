import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as agent from "../../apps/cli/src/agent/limits.js";
import * as shell from "../../apps/cli/src/agent/shell/limits.js";
import { DIALECTS } from "../../apps/cli/src/forge/dialects.js";
import { FINDINGS_ROOM, KEPT, LONGEST_FINDING } from "../../apps/cli/src/gate/command/capture.js";
import * as message from "../../apps/cli/src/git/message-limits.js";
import { MOST_SCANNED_BYTES } from "../../apps/cli/src/memory/privacy-input.js";
import * as config from "../../apps/cli/src/policy/limits.js";
import { MOST_SHARDS } from "../../apps/cli/src/policy/types.js";
import { MOST_REPORT_BYTES, MOST_REPORT_FILES } from "../../apps/cli/src/verdict/read.js";
import { MOST_CLOSED } from "../../checks/core/pull-request/closes-n.js";
import * as body from "../../checks/formats/body/limits.js";
import { CHANGESETS_CONFIG } from "../../checks/formats/changesets.js";
import { DOC_OWNERS, MOST_BINDINGS } from "../../checks/formats/doc-owners.js";
import { MOST_ENTRY_BYTES, MOST_FRONT_MATTER_BYTES } from "../../checks/formats/memory/store-entry.js";
import { MOST_INDEX_BYTES } from "../../checks/formats/memory/store-index.js";
import { MOST_SHARD_LIST_BYTES } from "../../checks/formats/shard-list.js";
import { MOST_DEPTH } from "../../checks/formats/syntax.js";
import { LONGEST_GLOB, MOST_GLOB_CHOICES } from "../../checks/kit/glob.js";
import { LONGEST_LINE, MOST_LINES } from "../../checks/packs/conventional-commit/judge.js";
import { MOST_TRAILERS } from "../../checks/packs/memory/trailers.js";

/** The words that each row starts with, in the table's order. */
const ROWS = [
  ["A config file", config.MOST_CONFIG_BYTES],
  ["Its keys and values", config.MOST_CONFIG_VALUES],
  ["Its levels of nesting", MOST_DEPTH],
  ["All files of a policy", config.MOST_POLICY_BYTES],
  ["The keys and values in those", config.MOST_POLICY_VALUES],
  ["Entries under `checks`", config.MOST_CHECKS],
  ["Steps of `extends`", config.MOST_EXTENDS_STEPS],
  ["Problems of a config", config.MOST_PROBLEMS],
  ["Characters in a glob", LONGEST_GLOB],
  ["`**` and bracketed groups", MOST_GLOB_CHOICES],
  ["`.vinaya/doc-owners`", DOC_OWNERS.mostBytes],
  ["Its bindings", MOST_BINDINGS],
  ["A shard list", MOST_SHARD_LIST_BYTES],
  ["`.changeset/config.json`", CHANGESETS_CONFIG.mostBytes],
  ["A memory entry", MOST_ENTRY_BYTES],
  ["Its front matter", MOST_FRONT_MATTER_BYTES],
  ["The README of the memory store", MOST_INDEX_BYTES],
  ["Lines in that README", body.MAX_LINES],
  ["A session's context file", body.MAX_BYTES],
  ["A pull request or Issue body", body.MAX_BYTES],
  ["Its lines", body.MAX_LINES],
  ["Its levels of lists", body.MAX_DEPTH],
  ["Characters in a body that is sent to GitHub", DIALECTS.github.mostBodyCharacters],
  ["Characters in a body that is sent to GitLab", DIALECTS.gitlab.mostBodyCharacters],
  ["Issues that a pull request's body closes", MOST_CLOSED],
  ["A commit message", message.MOST_MESSAGE_BYTES],
  ["A hook's message file", message.MOST_MESSAGE_FILE_BYTES],
  ["All messages of a range", message.MOST_RANGE_BYTES],
  ["Lines of a message", MOST_LINES],
  ["Characters in one of those lines", LONGEST_LINE],
  ["Memory trailers", MOST_TRAILERS],
  ["A text or a denylist", MOST_SCANNED_BYTES],
  ["A call to the agent hook", agent.MOST_PAYLOAD_MB * 2 ** 20],
  ["Its JSON values", agent.MOST_PAYLOAD_VALUES],
  ["Files in one patch", agent.MOST_PATCHED_FILES],
  ["A shell command", shell.MAX_BYTES],
  ["Its levels of subshells", shell.MAX_DEPTH],
  ["The command with its functions", shell.MAX_STEPS],
  ["Output that is kept", KEPT],
  ["The line of one finding", LONGEST_FINDING],
  ["The findings of one check", FINDINGS_ROOM],
  ["Shards of a run", MOST_SHARDS],
  ["Their reports together", MOST_REPORT_BYTES],
  ["Files in the folder", MOST_REPORT_FILES],
];

test("each row of docs/limits.md states the code's value", () => {
  const rows = readFileSync("docs/limits.md", "utf8").matchAll(/^\| (.+?) \| (\d[\d,]*)(?: ([KM]iB))? \|/gm);
  const stated = [...rows].map(([, what, count, unit], at) => [
    what.slice(0, String(ROWS[at]?.[0]).length),
    Number(count.replaceAll(",", "")) * ({ KiB: 2 ** 10, MiB: 2 ** 20 }[unit] ?? 1),
  ]);
  expect(stated).toEqual(ROWS);
});
