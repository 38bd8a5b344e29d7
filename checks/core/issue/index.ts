import type { BuiltinCheck } from "../../kit/index.js";
import { issueMilestoneAttach } from "./milestone-attach.js";
import { issueObjectivesNumbering } from "./objectives-numbering.js";
import { issuePartsCoverage } from "./parts-coverage.js";
import { issueSurfaceGlobs } from "./surface-globs.js";
import { issueTitleGrammar } from "./title-grammar.js";

/** The checks that judge a task Issue, in the order in which runs report them. */
export const issueChecks: readonly BuiltinCheck[] = [
  issueTitleGrammar,
  issueObjectivesNumbering,
  issuePartsCoverage,
  issueSurfaceGlobs,
  issueMilestoneAttach,
];
