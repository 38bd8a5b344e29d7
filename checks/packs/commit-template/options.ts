import { parseCoAuthor, spellOutCoAuthor } from "../../formats/co-authors.js";
import type { Option, OptionValues } from "../../kit/index.js";
import { patternFault } from "../pull-request/shared.js";

type Name = "types" | "scopes" | "vaguePhrases" | "internalLabels" | "requiredCoAuthors";

export const options: Record<Name, Option & { type: "strings"; default: readonly string[] }> = {
  types: {
    key: "packs.commit-template.types",
    type: "strings",
    default: ["feat", "fix", "docs", "refactor", "test", "chore", "ci", "perf"],
    description: "The types that a header may start with.",
    stricter: "fewer",
    fault: (text) => (/^\w+$/.test(text) ? undefined : "one word, such as feat"),
  },
  scopes: {
    key: "packs.commit-template.scopes",
    type: "strings",
    default: ["api", "cli", "config", "tests", "docs", "ci", "deps", "packaging", "models", "data", "utils"],
    description: "The scopes that draw no warning. `[]` accepts any.",
  },
  vaguePhrases: {
    key: "packs.commit-template.vaguePhrases",
    type: "strings",
    default: ["improves ux", "improvements", "better quality", "cleanup", "n/a"],
    description: "What an Impact bullet may not consist of.",
    stricter: "more",
  },
  internalLabels: {
    key: "packs.commit-template.internalLabels",
    type: "strings",
    default: [String.raw`\b(phase|step|wave) \d+[a-z]?\b`],
    description: "Regular expressions for labels that mean nothing outside a plan. Letter case is ignored.",
    stricter: "more",
    fault: patternFault,
  },
  requiredCoAuthors: {
    key: "packs.commit-template.requiredCoAuthors",
    type: "strings",
    default: [],
    description: "The co-authors that end every message, in order: `Name <email>`, `codex` or `claude`.",
    fault: (text) => (parseCoAuthor(spellOutCoAuthor(text)) ? undefined : '"Name <email>", codex or claude'),
  },
};

export type Settings = OptionValues<typeof options>;
