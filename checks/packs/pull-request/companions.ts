import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { globFault } from "../../kit/glob.js";
import {
  type BuiltinCheck,
  defineCheck,
  type Finding,
  globMatcher,
  shortList,
  touchedPaths,
} from "../../kit/index.js";
import { exemptAuthors, unlessExempt } from "./shared.js";

export const prCompanions: BuiltinCheck = defineCheck({
  name: "pr-companions",
  summary: "Refuses a change to some files that comes without a change to the files that go with them.",
  why: "A schema needs its migration, and an API its changelog. No compiler notices when one is forgotten.",
  details:
    "Each key of `companions` is a glob. When the branch adds, changes, moves or deletes a file that matches it, it must also add or change one that matches any glob of the value. Deleting or only moving a companion does not count. The check exists only when `companions` is set.",
  codes: {
    "pr-companion-missing": {
      meaning: "Files changed, and none of their companions did.",
      cure: "Change a companion too, or have a principal waive the check.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: {
    companions: {
      key: "packs.pull-request.companions",
      type: "mapping",
      description: "For each glob, the globs of which one must change with it.",
      fault: globFault,
      stricter: "more",
    },
    exemptAuthors,
  },
  onlyWith: "companions",
  validates: "body",
  stages: ["ci"],
  run(context) {
    const { changed, whole, options } = context;
    if (changed === undefined) return [unknownChanges];
    const touched = touchedPaths(changed);
    const written = (whole.changed ?? [])
      .filter(({ blob, oldBlob }) => blob !== undefined && blob !== oldBlob)
      .map(({ path }) => path);
    const findings = Object.entries(options.companions ?? {}).flatMap(
      ([glob, needs]): Finding<"pr-companion-missing">[] => {
        const causes = touched.filter(globMatcher([glob]));
        if (causes.length === 0 || written.some(globMatcher(needs))) return [];
        return [
          {
            code: "pr-companion-missing",
            message: `${shortList(causes)} changed, and nothing that matches ${needs.join(" or ")} did.`,
            hint: "Commit that change too. If none is due, ask a principal for the label vinaya/waiver:pr-companions.",
            file: causes[0],
          },
        ];
      },
    );
    return unlessExempt(context, findings);
  },
});
