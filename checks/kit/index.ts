export { isAddition, isRegularFile, touchedPaths } from "./changes.js";
export type {
  Candidate,
  Change,
  CheckContext,
  Commit,
  Facts,
  FileVersion,
  Location,
  Memory,
  Message,
  PushedRef,
  Texts,
  TreeEntry,
} from "./context.js";
export type {
  AgentGuard,
  BuiltinCheck,
  Check,
  CodeHelp,
  Finding,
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
export { cleanText, counted, pathArgument, shellWord, shortList } from "./text.js";
