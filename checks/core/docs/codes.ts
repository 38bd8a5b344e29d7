import type { CodeHelp } from "../../kit/index.js";
import { UNKNOWN_CHANGES_CODES } from "../shared/unknown-changes.js";

export const WAIVER_LABEL = "vinaya/waiver:docs";

export type DocCode =
  | "doc-not-updated"
  | "doc-not-acknowledged"
  | "doc-not-found"
  | "doc-change-not-neutral"
  | "doc-declared-unchanged"
  | "doc-owners-invalid"
  | "doc-waiver-untrusted"
  | "doc-lookup-failed"
  | "changes-unknown";

export const DOC_CODES: Readonly<Record<DocCode, CodeHelp>> = {
  "doc-not-updated": {
    meaning: "A file changed and the doc that it is bound to did not.",
    cure: "Update the doc, or declare `Doc-neutral` or `Doc-unchanged` for it.",
  },
  "doc-not-acknowledged": {
    meaning: "A file changed whose doc is a URL, and no `Doc-ack` line names that URL.",
    cure: "Update the page, then declare `Doc-ack: <url> - <note>`.",
  },
  "doc-not-found": {
    meaning: "A file changed whose doc is not in the repository.",
    cure: "Add the doc, or correct its path in `.vinaya/doc-owners`.",
  },
  "doc-change-not-neutral": {
    meaning: "`Doc-neutral` was declared, but a bound file changed in more than comments and blank lines.",
    cure: "Update the doc, or declare `Doc-unchanged` if it is still true.",
  },
  "doc-declared-unchanged": {
    meaning: "`Doc-unchanged` was declared: a warning, except in CI for a repository that has principals.",
    cure: `Ask a principal to add the label \`${WAIVER_LABEL}\`, or update the doc after all.`,
  },
  "doc-owners-invalid": {
    meaning:
      "A line of `.vinaya/doc-owners` is not one glob followed by one doc, or the file is misnamed, too large or not UTF-8.",
    cure: "Correct what the finding names. A line that starts with `#` is a comment.",
  },
  "doc-waiver-untrusted": {
    meaning:
      "A warning: the waiver label is on the pull request, but a principal was not the last to add it.",
    cure: "Ask a principal to remove the label and add it again.",
  },
  "doc-lookup-failed": {
    meaning: "A warning: the pull request's body, its labels or the principals could not be read.",
    cure: "Remove the cause that the warning names, and run the check again.",
  },
  ...UNKNOWN_CHANGES_CODES,
};
