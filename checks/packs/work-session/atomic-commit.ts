import { aboutMessage } from "../../core/shared/messages.js";
import { subjectOf } from "../../formats/commit-message.js";
import { parseConventionalHeader } from "../../formats/conventional.js";
import {
  type BuiltinCheck,
  defineCheck,
  type Finding,
  type Message,
  shortList,
  touchedPaths,
} from "../../kit/index.js";
import { byDomain, isTestFile, stemOf, subjectOfTest } from "./atomic-paths.js";
import { levelled } from "./levels.js";
import { isContextFile, optionsNamed, type Settings } from "./options.js";

type Rules = Pick<Settings, "atomic.maxDomains" | "atomic.domains" | "atomic.tests">;
type Mix = Finding<"too-many-domains" | "unrelated-tests">;

const MOST_DOMAINS_SHOWN = 20;

export const atomicCommit: BuiltinCheck = defineCheck({
  name: "atomic-commit",
  summary: "Refuses a commit that spans many parts of the project, or carries tests of something else.",
  why: "A commit about one thing can be reviewed, reverted and bisected on its own.",
  details: `A file's domain is the first of \`atomic.domains\` that matches it, else the folder \`apps/<x>\`, \`packages/<x>\` or \`src/<x>\` that holds it, else \`other\`. A renamed file counts under both names.

Tests have no domain. They are the files below a folder \`test\`, \`tests\` or \`__tests__\`, and those named \`*.test.*\`, \`*.spec.*\`, \`*_test.*\` or \`test_*\`. A test is related to a file of the same name without marker and extension, as \`test_cart.py\` is to \`cart.py\`. A commit of type \`fix\` may hold any tests.

Merges are passed over, and the size of a commit does not matter.`,
  codes: {
    "too-many-domains": {
      meaning: "The files of a commit lie in more than `atomic.maxDomains` domains.",
      cure: "Commit one domain at a time, or name the folders that belong together in `atomic.domains`.",
    },
    "unrelated-tests": {
      meaning: "A commit that is no `fix` mixes other files with tests that `atomic.tests` does not allow.",
      cure: "Give the tests a commit of their own.",
    },
    "vague-message": {
      meaning: "A warning: the title, without its type and scope, is one word.",
      cure: "Say what changed, and where.",
    },
  },
  options: optionsNamed("atomic.maxDomains", "atomic.domains", "atomic.tests", "context.dir"),
  validates: "message",
  stages: ["commit-msg", "ci"],
  async run({ options, messages, deltas, selects }) {
    const judged = (await messages()).filter(
      ({ commit, merging }) => !merging && (commit?.parents.length ?? 0) < 2,
    );
    const changes = await deltas(judged.map(({ commit, parent }) => ({ commit: commit?.id, parent })));
    return judged.flatMap((message, at) => {
      const paths = [...new Set(touchedPaths(changes[at] ?? []))].filter(
        (path) => selects(path) && !isContextFile(path, options["context.dir"]),
      );
      const { type, title } = headerOf(message);
      const mixes = [
        ...domainFindings(paths, options),
        ...(type === "fix" ? [] : testFindings(paths, options)),
      ];
      const vague = /^\S+$/.test(title)
        ? [
            levelled(
              "vague-message",
              `The title "${title.slice(0, 72)}" is one word.`,
              "Say what changed, and where.",
            ),
          ]
        : [];
      return [...mixes.map((mix) => withCure(mix, message)), ...vague.map((one) => placed(one, message))];
    });
  },
});

/** A `fixup!` is going to be part of the commit that it names, so it has that one's type. */
function headerOf({ text }: Message): { type?: string; title: string } {
  const line = subjectOf(text).replace(/^(?:(?:fixup|squash|amend)! )+/, "");
  const header = parseConventionalHeader(line);
  return { type: header?.type.toLowerCase(), title: header?.subject ?? line };
}

function domainFindings(paths: readonly string[], rules: Rules): Mix[] {
  const most = rules["atomic.maxDomains"];
  const domains = [
    ...byDomain(
      paths.filter((path) => !isTestFile(path)),
      rules["atomic.domains"],
    ),
  ];
  if (domains.length <= most) return [];
  const rows = domains.slice(0, MOST_DOMAINS_SHOWN).map(([name, files]) => `\n${name}: ${shortList(files)}`);
  const message = `The commit spans ${domains.length} domains, and the limit is ${most}.${rows.join("")}`;
  return [levelled("too-many-domains", message, "Commit one domain at a time.")];
}

function testFindings(paths: readonly string[], { "atomic.tests": rule }: Rules): Mix[] {
  const others = new Set(paths.filter((path) => !isTestFile(path)).map(stemOf));
  if (rule === "any" || others.size === 0) return [];
  const strays = paths.filter(
    (path) => isTestFile(path) && (rule === "fix-only" || !others.has(subjectOfTest(path))),
  );
  if (strays.length === 0) return [];
  const fault =
    rule === "fix-only"
      ? "Only a fix may mix tests with other files"
      : "These tests are named after no other file of the commit";
  return [
    levelled("unrelated-tests", `${fault}: ${shortList(strays)}.`, "Give those tests a commit of their own."),
  ];
}

/** Rewording cures none of these, so the advice is to split. */
function withCure(finding: Mix, message: Message): Mix {
  const { commit } = message;
  const from = commit?.parents.length === 0 ? "--root" : `${commit?.id.slice(0, 12)}^`;
  const how =
    commit === undefined
      ? "Put a file aside for the next commit with git restore --staged, which keeps its edits."
      : `To split it, mark it edit in: git rebase -i ${from}`;
  return { ...placed(finding, message), hint: `${finding.hint} ${how}` };
}

/** The level stays ahead of the commit's name. */
function placed<F extends Finding>(finding: F, message: Message): F {
  const cut = finding.message.indexOf(" ") + 1;
  const about = aboutMessage(message, { ...finding, message: finding.message.slice(cut) });
  return { ...about, message: finding.message.slice(0, cut) + about.message };
}
