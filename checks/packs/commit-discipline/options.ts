import type { Option, OptionValues } from "../../kit/index.js";
import { DECLARATIONS, declarationFault } from "./declarations.js";
import { LAYERS, type Layers, UI_PATTERNS } from "./layers.js";

type Typed<Type, Value> = Extract<Option, { type: Type }> & { default: Value };
type Count = Typed<"integer", number>;
type List = Typed<"strings", readonly string[]>;
type Stricter = Option["stricter"];

const key = (name: string): string => `packs.commit-discipline.${name}`;
const notBlank = (text: string): string | undefined =>
  text.trim() === "" ? "more than white space" : undefined;

function count(name: string, value: number, stricter: Stricter, description: string): Count {
  return { key: key(name), type: "integer", default: value, stricter, description };
}

/** A default given as one text has `, ` between its items. */
function list(
  name: string,
  value: string | readonly string[],
  stricter: Stricter,
  description: string,
  fault: Option["fault"] = notBlank,
): List {
  const items = typeof value === "string" ? value.split(", ") : value;
  return { key: key(name), type: "strings", default: items, stricter, description, fault };
}

const endingFault = (text: string): string | undefined =>
  /^[._][^\s*]+$/.test(text) ? undefined : "the ending of a file name, such as .ts";

const skipPrefixes = list(
  "skipPrefixes",
  ["Merge ", "Revert ", 'Reapply "', "fixup!", "squash!", "amend!"],
  "fewer",
  "A subject that starts with one of these is spared `commit-subject` and `commit-body`.",
);

const PAST_AND_ING = [
  "added adding, allowed allowing, bumped bumping, changed changing, cleaned cleaning, corrected correcting",
  "created creating, deleted deleting, disabled disabling, documented documenting, dropped dropping",
  "enabled enabling, extracted extracting, fixed fixing, handled handling, implemented implementing",
  "improved improving, introduced introducing, made making, merged merging, moved moving",
  "refactored refactoring, removed removing, renamed renaming, replaced replacing, reverted reverting",
  "updated updating, upgraded upgrading, used using, wrote writing",
].flatMap((row) => row.split(/,? /));

export const SUBJECT_OPTIONS: Record<"subjectMax" | "subjectTarget" | "bodyLineMax", Count> &
  Record<"nonImperative" | "conjunctions" | "skipPrefixes", List> = {
  subjectMax: count("subjectMax", 72, "lower", "The most characters in a subject."),
  subjectTarget: count("subjectTarget", 50, "lower", "A longer subject gets a warning."),
  bodyLineMax: count("bodyLineMax", 72, "lower", "The most characters in a line of the WHY."),
  nonImperative: list(
    "nonImperative",
    PAST_AND_ING,
    "more",
    "First words of a subject that get a warning, in any case.",
  ),
  conjunctions: list(
    "conjunctions",
    "and, +, &",
    "more",
    "Words that may not stand between spaces in a subject.",
  ),
  skipPrefixes,
};

type BodyCounts =
  | "trivialFiles"
  | "trivialInsertions"
  | "whyMinLines"
  | "whyMinChars"
  | "duplicateWindow"
  | "sliceMin"
  | "reasonMin"
  | "verifiedHowMin";
type BodyLists =
  | "skipPrefixes"
  | "reviewPhrases"
  | "optOutTokens"
  | "redThenGreenExempt"
  | "specExtensions"
  | "categories"
  | "testPatterns"
  | "uiPatterns"
  | "deferrals"
  | "artefactExtensions";

const FINISHED_TOKENS = "docs-only, config-only, migration-only, spec-only, chore-deps";

export const BODY_OPTIONS: Record<BodyCounts, Count> &
  Record<BodyLists, List> & {
    allowVisualNaOnUi: Typed<"boolean", boolean>;
    layers: Typed<"mapping", Layers>;
  } = {
  skipPrefixes,
  trivialFiles: count("trivialFiles", 1, "lower", "The most files in a commit that needs no body."),
  trivialInsertions: count(
    "trivialInsertions",
    5,
    "lower",
    "The most inserted lines in a commit that needs no body.",
  ),
  reviewPhrases: list(
    "reviewPhrases",
    "pride pass, end-user pass, technical pass, review pass, review findings, pride contrarian, review contrarian",
    "more",
    "Beside two bullets or more, these mark a WHY as a batch of review findings.",
  ),
  whyMinLines: count("whyMinLines", 2, "higher", "A WHY of this many lines is long enough."),
  whyMinChars: count(
    "whyMinChars",
    60,
    "higher",
    "So is one of this many characters that ends in `.`, `!` or `?`.",
  ),
  duplicateWindow: count("duplicateWindow", 5, "higher", "How many earlier commits a WHY is compared with."),
  sliceMin: count("sliceMin", 10, "higher", "The fewest characters in a `Slice` that is no token."),
  optOutTokens: list(
    "optOutTokens",
    `${FINISHED_TOKENS}, revert, merge, wip`,
    "fewer",
    "Values of `Slice` that need no `Tests` and no `Verified`.",
  ),
  redThenGreenExempt: list(
    "redThenGreenExempt",
    FINISHED_TOKENS,
    "fewer",
    "The tokens that need no `Red-then-green` either.",
  ),
  specExtensions: list(
    "specExtensions",
    ".rb, .py, .js, .ts, .tsx, .jsx, .go, .sh, .bash, .bats, .feature, .swift",
    "fewer",
    "The endings of files that can hold tests.",
    endingFault,
  ),
  reasonMin: count("reasonMin", 10, "higher", "The fewest characters in the reason of `n/a (reason)`."),
  categories: list(
    "categories",
    [
      "extract-only, accessibility-only, accessibility metadata, debug-only, spec-only, test-only, copy-only",
      "copy change, metadata-only, no behaviour change, no behavior change, no visual change, no ui change",
      "no visual impact, no ui impact, byte-identical, render unchanged, pixel-identical, backend rewrite",
      "backend only, no ui touched, sound-only, audio-only, log-only, telemetry-only",
    ].join(", "),
    "fewer",
    "The reason for an n/a in `Visual` or `Verified` must hold one of these.",
  ),
  testPatterns: list(
    "testPatterns",
    DECLARATIONS,
    "fewer",
    "How a test is declared: plain text, with `{quoted}` or `{name}` where its name stands.",
    declarationFault,
  ),
  uiPatterns: list(
    "uiPatterns",
    UI_PATTERNS,
    "more",
    "Globs of UI files. A Swift file counts only if it uses a UI framework.",
  ),
  allowVisualNaOnUi: {
    key: key("allowVisualNaOnUi"),
    type: "boolean",
    default: false,
    stricter: "lower",
    description: "Accept `Visual: n/a (reason)` on a commit that touches UI.",
  },
  deferrals: list(
    "deferrals",
    [
      "later, deferred, follow-up, post-merge, next iteration, next pass, coming next, to be captured",
      "will capture, will add, will attach, will supply, will provide, will upload",
    ].join(", "),
    "more",
    "Words that the reason for an n/a in `Visual` may not hold.",
  ),
  verifiedHowMin: count("verifiedHowMin", 20, "higher", "The fewest characters in `Verified-how`."),
  artefactExtensions: list(
    "artefactExtensions",
    ".png, .jpg, .jpeg, .gif, .webp, .heic, .svg, .tiff, .bmp, .mov, .mp4, .webm, .pdf, .txt, .log, .md, .json, .html",
    "fewer",
    "Endings that make a `Verified` without a slash the name of a file.",
    endingFault,
  ),
  layers: {
    key: key("layers"),
    type: "mapping",
    default: LAYERS,
    fault: notBlank,
    description:
      "The globs of each layer, for the suggested `Slice`. A path's layer is the first that matches.",
  },
};

export type BodyOptions = OptionValues<typeof BODY_OPTIONS>;

export const aiCoauthorDomains: List = list(
  "aiCoauthorDomains",
  "anthropic.com",
  "more",
  "A co-author with an address at one of these domains is refused.",
  (text) => (/^[\w-][\w.-]*$/.test(text) ? undefined : "a domain, such as example.com"),
);
