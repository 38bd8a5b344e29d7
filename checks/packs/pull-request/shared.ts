import { matchesAnyCase } from "../../formats/names.js";
import { globFault } from "../../kit/glob.js";
import type { CheckContext, Finding, Option, PullRequest } from "../../kit/index.js";

type Context = CheckContext<{ exemptAuthors: readonly string[] }>;

export const exemptAuthors: Extract<Option, { type: "strings" }> & { default: readonly string[] } = {
  key: "packs.pull-request.exemptAuthors",
  type: "strings",
  default: [
    "dependabot[bot]",
    "renovate[bot]",
    "renovate-bot",
    "depfu[bot]",
    "pre-commit-ci[bot]",
    "snyk-bot",
  ],
  description: "Logins, or globs, whose pull requests this pack leaves alone.",
  fault: globFault,
  stricter: "fewer",
};

/** Gives the findings unless the author is exempt. The forge is asked only when there are some. */
export async function unlessExempt<const F extends Finding>(
  context: Context,
  findings: readonly F[],
): Promise<F[]> {
  const author = findings.length === 0 ? undefined : (await context.pullRequest())?.author;
  return author !== undefined && matchesAnyCase(context.options.exemptAuthors, author) ? [] : [...findings];
}

/** Tells how to give a flag: to the command that was just refused, or to `pr edit`. */
export function withFlag({ number }: Partial<PullRequest>, flag: string): string {
  return number === undefined ? `repeat the command with: ${flag}` : `run: vinaya pr edit ${number} ${flag}`;
}

export function patternFault(text: string): string | undefined {
  try {
    return void new RegExp(text);
  } catch {
    return "a regular expression";
  }
}
