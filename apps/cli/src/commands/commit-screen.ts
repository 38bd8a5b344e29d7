// What `vinaya commit` prints.
import { counted } from "../../../../checks/kit/index.js";
import { describePosition } from "../commit/position.js";
import type { Known, Screen } from "../commit/request.js";
import type { Ending } from "../commit/result.js";
import { diffOf, type Review } from "../commit/review.js";
import { summarise } from "../commit/summary.js";
import { summaryText } from "../commit/summary-text.js";
import type { WireFinding } from "../gate/results.js";
import type { Repo } from "../git/repo.js";
import { problemOrThrow } from "../git/run.js";
import type { Outlet } from "../output/outlet.js";
import { colorsFor, printJson, printProblem, say } from "../output/print.js";
import { byCure, errorsFirst, renderFinding } from "../output/terminal.js";
import { asTyped, indent, plain } from "../output/text.js";
import type { ConfigProblem } from "../policy/types.js";

export class CommitScreen implements Screen {
  readonly warnings: WireFinding[] = [];
  readonly #repo: Repo;
  readonly #json: boolean;

  constructor(repo: Repo, json: boolean) {
    this.#repo = repo;
    this.#json = json;
  }

  /** The question is asked on stderr, and what it is about must not be piped away from it. */
  review(review: Review, message: string, id: string): Promise<void> {
    return this.#showReview("stderr", review, message, id);
  }

  /** Said at once, since what follows may wait for an answer or be killed. */
  warn(findings: readonly WireFinding[]): void {
    this.warnings.push(...findings);
    showFindings(findings);
  }

  gitOutput(lines: string): void {
    say("stderr", plain(lines));
  }

  badConfig(problems: readonly ConfigProblem[]): number {
    for (const [at, { file, line, ...problem }] of problems.entries()) {
      const message = `${file}:${line}: ${problem.message}`;
      printProblem({ ...problem, message }, { json: this.#json && at === 0 });
    }
    return 2;
  }

  async end(
    ended: Ending,
    known: Known,
    { dryRun, note }: { dryRun: boolean; note?: string },
  ): Promise<void> {
    const { status, commit = null } = ended;
    const { reviewId = null, branch = null, paths = [] } = known;
    const shown = dryRun ? known.shown : undefined;
    if (note !== undefined) say("stderr", `note: ${plain(note)}`);
    if (this.#json) {
      const findings = [...this.warnings, ...ended.findings].map((finding) => ({
        ...finding,
        agent_recovery_prompt: asTyped(finding.agent_recovery_prompt),
      }));
      const review = shown && { message: shown.message, diff: await diffOf(this.#repo, shown.review) };
      printJson({ status, reviewId, commit, branch, checkout: this.#repo.root, paths, findings, ...review });
      return;
    }
    if (shown && reviewId) await this.#showReview("stdout", shown.review, shown.message, reviewId);
    showFindings(ended.findings);
    const verdict = {
      reviewed: `nothing was changed. To commit exactly this, replace --dry-run with --expect ${reviewId}`,
      committed: `committed ${commit?.slice(0, 12)}, exactly as reviewed (${counted(paths.length, "file")})`,
      refused: "refused; no commit was tried",
      failed: "failed; no commit was made",
      unproven: `${commit} was committed and is kept, but it failed the proof`,
    }[status];
    say(status === "reviewed" || status === "committed" ? "stdout" : "stderr", `vinaya: ${verdict}`);
    if (status === "committed" && commit !== null) await this.#showSummary(commit);
  }

  /** The commit is made and proved, so trouble here changes no exit code. */
  async #showSummary(commit: string): Promise<void> {
    const summary = await summarise(this.#repo, { range: commit }).catch((error) => {
      const problem = problemOrThrow(error);
      return { ok: false, problem } as const;
    });
    if (summary.ok) say("stdout", `\n${summaryText(summary.value)}`);
    else say("stderr", `note: There is no summary. ${plain(summary.problem.message)}`);
  }

  async #showReview(stream: Outlet, review: Review, message: string, id: string): Promise<void> {
    const { bold } = colorsFor(stream);
    const files = review.edits.map(({ path, before, after }) => {
      const name = /\p{C}/u.test(path) ? JSON.stringify(path) : path;
      return `${after ? (before ? "M" : "A") : "D"} ${name}`;
    });
    const blocks = [
      `${bold("Message")}\n${indent(revealed(message).trimEnd(), "  ")}`,
      `${bold("Paths")}\n${indent(revealed(files.join("\n")), "  ")}`,
      revealed(await diffOf(this.#repo, review)),
      `${bold(`Review ${id}`)} on ${plain(describePosition(review.position))}`,
    ];
    say(stream, blocks.filter(Boolean).join("\n\n"));
  }
}

/** What a terminal would act on is spelt out and not dropped, since it will be in the commit. */
function revealed(text: string): string {
  return text.replace(/[^\t\n -~]/gu, (char) =>
    plain(char) === char ? char : `<U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

function showFindings(findings: readonly WireFinding[]): void {
  const colors = colorsFor("stderr");
  for (const { finding, saysCure } of byCure(errorsFirst(findings))) {
    const from = finding.check === "commit" ? "" : `${colors.bold(plain(finding.check))}: `;
    say("stderr", `${from}${renderFinding(finding, colors, saysCure)}`);
  }
}
