import type { Option, OptionValues } from "../../kit/index.js";
import { patternFault } from "../pull-request/shared.js";
import { entrySlip } from "./entries.js";
import { RULES } from "./rules.js";

type Of<Type> = Extract<Option, { type: Type }>;

export const options: {
  rules: Of<"lists">;
  preset: Of<"choice">;
  parser: Of<"choice">;
  ignores: Of<"strings">;
  defaultIgnores: Of<"boolean">;
  headerPattern: Of<"string">;
  headerCorrespondence: Of<"strings">;
  issuePrefixes: Of<"strings">;
  noteKeywords: Of<"strings">;
  helpUrl: Of<"string">;
} = {
  rules: {
    key: "packs.conventional-commit.rules",
    type: "lists",
    names: Object.keys(RULES),
    example: "[0] or [2, always, 72]",
    slip: entrySlip,
    description:
      "Rules as commitlint writes them, `[level, condition, value]`. Level 2 is an error, 1 a warning, and `[0]` is off.",
  },
  preset: {
    key: "packs.conventional-commit.preset",
    type: "choice",
    choices: ["conventional", "none"],
    default: "conventional",
    description: "`none` is commitlint with no `extends`: only your own `rules` hold.",
  },
  parser: {
    key: "packs.conventional-commit.parser",
    type: "choice",
    choices: ["conventional", "angular"],
    description: "`angular` knows no `!` in the header. Unless set, it is used with `preset: none` only.",
  },
  ignores: {
    key: "packs.conventional-commit.ignores",
    type: "strings",
    default: [],
    description: "Regular expressions. A message that matches one is not judged; `^` is the message's start.",
    stricter: "fewer",
    fault: patternFault,
  },
  defaultIgnores: {
    key: "packs.conventional-commit.defaultIgnores",
    type: "boolean",
    default: true,
    description:
      "Pass over merges, reverts, `fixup!`, `squash!` and `amend!` commits, and bare version numbers.",
    stricter: "lower",
  },
  headerPattern: {
    key: "packs.conventional-commit.headerPattern",
    type: "string",
    description: "A regular expression whose groups take the first line apart, in place of the parser's.",
    fault: patternFault,
  },
  headerCorrespondence: {
    key: "packs.conventional-commit.headerCorrespondence",
    type: "strings",
    default: ["type", "scope", "subject"],
    description: "What each group of `headerPattern` holds.",
  },
  issuePrefixes: {
    key: "packs.conventional-commit.issuePrefixes",
    type: "strings",
    default: ["#"],
    description: "What a reference to an issue starts with, such as `SHOP-`.",
  },
  noteKeywords: {
    key: "packs.conventional-commit.noteKeywords",
    type: "strings",
    description: "The words that open a footer, in place of `BREAKING CHANGE`.",
  },
  helpUrl: {
    key: "packs.conventional-commit.helpUrl",
    type: "string",
    description: "The team's own page on commit messages, which each finding then names.",
  },
};

export type Settings = OptionValues<typeof options>;
