import { type Declaration, parseDeclarations } from "../../formats/doc-declarations.js";
import { CannotJudge, type CheckContext, type Outcome, type Problem } from "../../kit/index.js";

/** Asks for what may excuse a fault. A question that fails excuses nothing, and is remembered. */
export class Inquiry {
  /** The first question that went unanswered. */
  problem?: Problem;
  /** The bodies and drafts that were read. */
  readonly texts: string[] = [];
  readonly declarations: Declaration[] = [];
  /** Whether the run came without a body, so that the draft stands in for it. */
  bodiless = false;
  prNumber?: number;

  constructor(private readonly context: CheckContext<unknown>) {
    this.prNumber = context.prNumber;
  }

  /** A run by hand counts as a hook. */
  get inHook(): boolean {
    return this.context.stage !== "ci" && this.context.stage !== "write";
  }

  async readBodyOrDraft(): Promise<void> {
    const body = await this.attempt(() => this.context.body());
    this.bodiless = body === undefined;
    await this.hear(body ?? (await this.context.draft()));
  }

  /** In a hook, reads the branch's open pull request too. Says whether there was one. */
  async readOpenPullRequest(): Promise<boolean> {
    const { branch, forge } = this.context;
    if (!this.inHook || !this.bodiless || this.prNumber !== undefined || branch === undefined) return false;
    const pull = this.answer(await forge.openPullRequestFor(branch));
    this.prNumber = pull?.number;
    await this.hear(pull?.body);
    return pull !== undefined;
  }

  answer<T>(outcome: Outcome<T>): T | undefined {
    if (outcome.ok) return outcome.value;
    this.remember(outcome.problem);
    return undefined;
  }

  private async hear(text: string | undefined): Promise<void> {
    if (text === undefined) return;
    await this.attempt(async () => {
      for (const declaration of await parseDeclarations(text)) this.declarations.push(declaration);
      this.texts.push(text);
    });
  }

  private async attempt<T>(question: () => Promise<T>): Promise<T | undefined> {
    try {
      return await question();
    } catch (error) {
      if (!(error instanceof CannotJudge)) throw error;
      this.remember(error.problem);
      return undefined;
    }
  }

  private remember(problem: Problem): void {
    // With no forge there is no pull request, so nothing was missed.
    if (problem.code !== "forge-none") this.problem ??= problem;
  }
}
