import { declarationLine } from "../../formats/doc-declarations.js";
import { DOC_OWNERS_PATH } from "../../formats/doc-owners.js";
import { type Facts, type Finding, type Problem, shellWord, shortList } from "../../kit/index.js";
import { adviceFor, branchElsewhere } from "../shared/advice.js";
import { type DocCode, WAIVER_LABEL } from "./codes.js";
import type { Verdict } from "./verdicts.js";

interface Setting {
  /** Whether a line added to the branch's draft would be read. */
  usesDraft: boolean;
  /** Whether `Doc-unchanged` fails until a principal waives it. */
  needsWaiver: boolean;
}

export function describeVerdicts(
  verdicts: readonly Verdict[],
  facts: Facts,
  { usesDraft, needsWaiver }: Setting,
): Finding<DocCode>[] {
  const { record } = adviceFor(facts);
  const elsewhere = branchElsewhere(facts);
  const declare = (line: string): string =>
    usesDraft
      ? `run: vinaya pr draft${elsewhere === undefined ? "" : ` --head ${shellWord(elsewhere)}`} --add ${shellWord(line)}`
      : `add this line to the pull request's body: ${line}`;

  return verdicts.map(({ fault, vouched, refuted, codeChange }): Finding<DocCode> => {
    const { pointer, doc, line } = fault.binding;
    const bound = `${shortList(fault.paths)} changed, and line ${line} of ${DOC_OWNERS_PATH} ties that to ${pointer}`;
    const file = codeChange ?? fault.paths[0];
    if (fault.kind === "dangling") {
      return {
        code: "doc-not-found",
        message: `${bound}, which is not in the repository.`,
        hint: `Write ${doc}, or correct the path on that line, and ${record}.`,
        file: DOC_OWNERS_PATH,
        line,
      };
    }
    if (vouched) {
      return {
        code: "doc-declared-unchanged",
        ...(needsWaiver ? { pending: true } : { severity: "warning" }),
        message: `${bound}, which is declared to need no update.`,
        hint: needsWaiver
          ? `Ask a principal to add the label ${WAIVER_LABEL} to the pull request, then run CI again.`
          : `Have a reviewer confirm that. Where there are principals, CI waits until one adds the label ${WAIVER_LABEL}.`,
        file,
      };
    }
    if (fault.kind === "external") {
      return {
        code: "doc-not-acknowledged",
        message: `${bound}, for which there is no Doc-ack line.`,
        hint: `Bring that page up to date. Then ${declare(declarationLine("ack", pointer, "updated for this change"))}`,
        file,
      };
    }
    const excuse =
      codeChange === undefined
        ? `Or, as only comments and blank lines changed, ${declare(declarationLine("neutral", pointer, "no code changed"))}`
        : `If it is still true, ${declare(declarationLine("unchanged", pointer, "still true after this change"))}`;
    return {
      code: refuted ? "doc-change-not-neutral" : "doc-not-updated",
      message: refuted
        ? `Doc-neutral is declared for ${pointer}, but ${codeChange} changed in more than comments and blank lines.`
        : `${bound}, which did not change.`,
      hint: `Describe the change in ${doc} and ${record}. ${excuse}`,
      file,
    };
  });
}

export function lookupFailed({ message, hint }: Problem): Finding<DocCode> {
  return {
    code: "doc-lookup-failed",
    severity: "warning",
    message: `A lookup failed, so a declaration or a waiver may have been missed. ${message}`,
    hint,
  };
}

export function waiverUntrusted(actor: string | undefined): Finding<DocCode> {
  return {
    code: "doc-waiver-untrusted",
    severity: "warning",
    message: `The label ${WAIVER_LABEL} does not count: ${actor ?? "an unknown account"} added it, and is not a principal.`,
    hint: "Ask one of the principals in the default branch's config to remove the label and add it again.",
  };
}
