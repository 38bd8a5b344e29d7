import { posix } from "node:path";
import { MOST_SHARD_LIST_BYTES, parseShardList, shardListLine } from "../../formats/shard-list.js";
import { readSmallFile, SAVE_AS_UTF8 } from "../../formats/small-file.js";
import { globFault } from "../../kit/glob.js";
import {
  type BuiltinCheck,
  defineCheck,
  globMatcher,
  isAddition,
  literalGlob,
  shellWord,
} from "../../kit/index.js";
import { type Advice, adviceFor, gitOn, pathWord } from "../shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../shared/unknown-changes.js";
import { within } from "../shared/within.js";

const NOT_OURS = /(?:^|\/)(?:node_modules|dist)\//;
/** Group 1 is the first choice, or the start of a range. */
const BRACES = /\{([^{},]*?)(?:(?:,|\.\.)[^{}]*)?\}/;

interface ShardList {
  path: string;
  /** Absent for a list that has yet to be made. */
  lastCharacter?: string;
  tests: number;
}

export const ciShardCoverage: BuiltinCheck = defineCheck({
  name: "ci-shard-coverage",
  summary: "Refuses a new test file that no CI shard list names.",
  why: "Where CI runs tests from lists, a test that is on none of them never runs, and the build stays green.",
  details: `A shard list is a text file with one test on each line, as a path from \`ciShards.root\`. Spaces around a line, blank lines and lines that start with \`#\` are ignored.

Each file that the branch adds or renames, and that matches \`ciShards.tests\`, must be on one of the lists. Tests that were there before are not judged, nor is anything under \`node_modules\` or \`dist\`. The lists are read as they are staged or committed, not from the disk.

A repository that has no list and sets nothing under \`ciShards\` always passes.`,
  codes: {
    "test-not-sharded": {
      meaning: "A new test file is on no shard list.",
      cure: "Add its path to one of the lists, in the same branch.",
    },
    "shard-list-invalid": {
      meaning: `A shard list is not UTF-8 text, or is over ${MOST_SHARD_LIST_BYTES / 2 ** 20} MiB.`,
      cure: "Save it as UTF-8, with only the paths of tests in it.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: {
    root: {
      key: "ciShards.root",
      type: "string",
      default: "apps/cli",
      description: "The folder that the test globs, the list globs and the lines of the lists start from.",
    },
    tests: {
      key: "ciShards.tests",
      type: "strings",
      default: ["**/*.test.ts"],
      description: "Globs of the test files that must be on a list.",
      fault: globFault,
    },
    lists: {
      key: "ciShards.lists",
      type: "strings",
      default: ["tests/ci-shards/shard-{1,2,3}.txt"],
      description: "Globs of the shard lists.",
      fault: globFault,
    },
  },
  env: ["BASE_SHA", "VINAYA_PUSH_REFS"],
  async run(context) {
    const { root, tests, lists: listGlobs } = context.options;
    const isTest = globMatcher(tests);
    const added = context.changed?.filter(isAddition).flatMap(({ path }) => {
      const test = within(root, path);
      return test !== undefined && isTest(test) && !NOT_OURS.test(test) ? [{ path, test }] : [];
    });
    if (added?.length === 0) return [];

    const paths = await context.list(listGlobs.map((glob) => globBelow(root, glob)));
    if (paths.length === 0 && context.configured.length === 0) return [];
    if (added === undefined) return [unknownChanges];
    const unlisted = new Set(added.map(({ test }) => test.normalize()));
    const lists: ShardList[] = [];
    for (const path of paths) {
      const code = "shard-list-invalid" as const;
      const read = await readSmallFile(context, { path, mostBytes: MOST_SHARD_LIST_BYTES, code });
      if (!read.ok) return [{ ...read.problem, code, file: path }];
      const listed = parseShardList(read.value ?? "");
      if (listed.some((test) => test.includes("\uFFFD"))) {
        const message = `${path} has a letter that was not saved as UTF-8.`;
        return [{ code, message, hint: SAVE_AS_UTF8, file: path }];
      }
      for (const test of listed) unlisted.delete(test.normalize());
      lists.push({ path, lastCharacter: read.value?.at(-1) ?? "", tests: listed.length });
    }
    const shortest = lists.toSorted((a, b) => a.tests - b.tests)[0] ?? firstList(root, listGlobs);
    const advice = adviceFor(context);
    return added
      .filter(({ test }) => unlisted.has(test.normalize()))
      .map(({ path, test }) => ({
        code: "test-not-sharded" as const,
        message: `${path} is a new test that no shard list names, so CI would not run it.`,
        hint: cure(test, shortest, advice),
        file: path,
      }));
  },
});

function globBelow(root: string, glob: string): string {
  if (/^!(?!\()/.test(glob)) return `!${globBelow(root, glob.slice(1))}`;
  return posix.join(literalGlob(root), /\/./.test(glob) ? "" : "**", glob);
}

/** A name that the first glob matches, for a repository that has no list yet. */
function firstList(root: string, [glob]: readonly string[]): ShardList | undefined {
  if (glob === undefined) return undefined;
  // To expand the braces would give every name, and there may be billions.
  let spelled = glob;
  while (BRACES.test(spelled)) spelled = spelled.replace(BRACES, "$1");
  const name = spelled.replaceAll("**/", "").replace(/\[(.)[^\]]*\]|\*+|\?/g, (_, first = "1") => first);
  return { path: posix.join(".", root, name, name.endsWith("/") ? "1.txt" : ""), tests: 0 };
}

function cure(test: string, list: ShardList | undefined, advice: Advice): string {
  if (list === undefined)
    return `Name a shard list under ciShards.lists in the config, and ${advice.record}.`;
  const line = shardListLine(test);
  if (line === undefined) return `No line can hold this name. Rename the file and ${advice.record}.`;
  const format = /[^\n]$/.test(list.lastCharacter ?? "") ? "'\\n%s\\n'" : "'%s\\n'";
  const steps = [
    ...(list.lastCharacter === undefined ? [`mkdir -p ${pathWord(posix.dirname(list.path))}`] : []),
    `printf ${format} ${shellWord(line)} >> ${pathWord(list.path)}`,
    gitOn("add", list.path),
  ];
  return `If a list on disk already has it, ${advice.record}. Otherwise, ${advice.run(steps)}`;
}
