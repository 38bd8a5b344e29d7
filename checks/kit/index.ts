export { isAddition, isRegularFile, touchedPaths } from "./changes.js";
export type {
  Ancestry,
  Candidate,
  Change,
  CheckContext,
  Commit,
  Disk,
  Facts,
  FileVersion,
  History,
  LabelledText,
  Location,
  Memory,
  Message,
  Privacy,
  PrivacyFinding,
  PushedRef,
  Revision,
  Sessions,
  SessionView,
  Texts,
  TreeEntry,
  UnpushedCommit,
} from "./context.js";
export type {
  AgentGuard,
  BuiltinCheck,
  Check,
  CodeHelp,
  Finding,
  Need,
  Option,
  Options,
  OptionValues,
  Pack,
  PolicyView,
  Slip,
} from "./define.js";
export { defineCheck } from "./define.js";
export type { Comment, Forge, Issue, PullRequest } from "./forge.js";
export { globMatcher, literalGlob, type Matcher, nameMatcher } from "./glob.js";
export { CannotJudge, type Failure, failure, type Outcome, ok, type Problem } from "./outcome.js";
export { countLeading } from "./sorted.js";
export type { TestReceipt, Tests, TreeRuns } from "./tests.js";
export {
  backticksFor,
  cleanText,
  commaList,
  counted,
  literalPattern,
  numberIn,
  pathArgument,
  shellWord,
  shortList,
} from "./text.js";
