import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { isBinary, SNIFFED_BYTES } from "../../formats/binary.js";
import { globFault } from "../../kit/glob.js";
import {
  type BuiltinCheck,
  counted,
  defineCheck,
  type Finding,
  globMatcher,
  isRegularFile,
  shortList,
} from "../../kit/index.js";
import { exemptAuthors, unlessExempt } from "./shared.js";

const HINT =
  "Split the work into several pull requests, or ask a principal for the label vinaya/waiver:pr-size.";

export const prSize: BuiltinCheck = defineCheck({
  name: "pr-size",
  summary: "Refuses a pull request that is too large to review.",
  why: "Past some hundreds of lines, reviewers skim.",
  details:
    "It counts the lines that the branch adds or rewrites. Deleted lines, moved files, binary files and the files of `sizeIgnores` are free.",
  codes: {
    "pr-too-large": {
      meaning: "The change is over `maxLines` or `maxFiles`.",
      cure: "Split it, or have a principal waive the check.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: {
    maxLines: {
      key: "packs.pull-request.maxLines",
      type: "integer",
      default: 1000,
      description: "The most added or rewritten lines.",
      stricter: "lower",
    },
    maxFiles: {
      key: "packs.pull-request.maxFiles",
      type: "integer",
      description: "The most changed files. Unless set there is no limit.",
      stricter: "lower",
    },
    ignores: {
      key: "packs.pull-request.sizeIgnores",
      type: "strings",
      default: ["*.lock", "*-lock.{json,yaml}", "npm-shrinkwrap.json", "go.sum", "*.snap", "*.min.{js,css}"],
      description: "Globs of files that do not count.",
      fault: globFault,
      stricter: "fewer",
    },
    exemptAuthors,
  },
  validates: "body",
  stages: ["ci"],
  timeoutMs: 60_000,
  async run(context) {
    const { changed, options } = context;
    if (changed === undefined) return [unknownChanges];
    const ignored = globMatcher(options.ignores);
    const files = changed.filter(({ path }) => !ignored(path));
    const written = files.filter((change) => isRegularFile(change) && change.blob !== change.oldBlob);
    const binary = await Promise.all(
      written.map(({ blob = "" }) => context.blob(blob, SNIFFED_BYTES).then(isBinary)),
    );
    const texts = written.filter((_, at) => !binary[at]);
    const added = texts.length === 0 ? [] : await context.addedLines(texts);
    const rows = texts
      .map(({ path }, at) => ({ path, lines: added[at]?.length ?? 0 }))
      .sort((a, b) => b.lines - a.lines);
    const total = rows.reduce((sum, { lines }) => sum + lines, 0);

    const findings: Finding<"pr-too-large">[] = [];
    if (total > options.maxLines) {
      const largest = shortList(
        rows.map(({ path, lines }) => `${path} (${lines})`),
        3,
      );
      const message = `The change adds or rewrites ${counted(total, "line")}, and the limit is ${options.maxLines}. Most are in ${largest}.`;
      findings.push({ code: "pr-too-large", message, hint: HINT });
    }
    if (files.length > (options.maxFiles ?? Infinity)) {
      const message = `The change touches ${counted(files.length, "file")}, and the limit is ${options.maxFiles}.`;
      findings.push({ code: "pr-too-large", message, hint: HINT });
    }
    return unlessExempt(context, findings);
  },
});
