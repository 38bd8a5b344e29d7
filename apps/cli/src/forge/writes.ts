import type { PullRequest } from "../../../../checks/kit/index.js";
import { failure, type Outcome, ok } from "../../../../checks/kit/outcome.js";
import { changeOnce, inDoubt } from "./doubt.js";
import type { Answer, ApiFailure, Speaker } from "./failures.js";
import type { ForgeClient, Label, NewPullRequest, PullRequestEdit } from "./port.js";

export type Writes = Pick<ForgeClient, "createPullRequest" | "updatePullRequest" | "ensureLabel">;

/** A forge's own requests about pull requests and labels. Each read always asks. */
interface WriteRequests extends Pick<ForgeClient, "freshPullRequest"> {
  product: Speaker["product"];
  createPull(request: NewPullRequest): Promise<Answer<PullRequest>>;
  updatePull(number: number, edit: PullRequestEdit): Promise<Outcome<PullRequest>>;
  createLabel(label: Label): Promise<Answer<unknown>>;
  /** The open pull requests of a branch, or of `owner:branch`, newest first. */
  openFrom(head: string): Promise<Outcome<PullRequest[]>>;
  hasLabel(name: string): Promise<Outcome<boolean>>;
  /** Whether the refusal says that the thing is there already. */
  isDuplicate(refusal: ApiFailure): boolean;
  /** Whether the title and body are what the forge makes of those given. */
  shows(pull: PullRequest, text: PullRequestEdit): boolean;
}

export function writesOver(forge: WriteRequests): Writes {
  return {
    async createPullRequest(request) {
      const created = await forge.createPull(request);
      if (created.ok) return created;
      const duplicate = forge.isDuplicate(created);
      if (!duplicate && !inDoubt(created)) return created;

      const open = await forge.openFrom(request.head);
      const existing = open.ok ? open.value.find(({ baseRef }) => baseRef === request.base) : undefined;
      if (existing !== undefined && !duplicate && forge.shows(existing, request)) return ok(existing);
      if (existing !== undefined || duplicate) {
        return failure(
          "pr-exists",
          `${request.head} already has an open pull request${existing ? `: ${existing.url}` : "."}`,
          `To change its text, run \`vinaya pr edit${existing ? ` ${existing.number}` : ""} --body-file <path>\`.`,
        );
      }
      const { code, message, hint } = created.problem;
      return failure(
        code,
        message,
        `${hint} That is safe: ${forge.product} never opens a second one for the same branches.`,
      );
    },

    async updatePullRequest(number, edit) {
      return changeOnce(
        await forge.updatePull(number, edit),
        () => forge.freshPullRequest(number),
        (live) => forge.shows(live, edit) && (edit.base ?? live.baseRef) === live.baseRef,
      );
    },

    async ensureLabel(label) {
      const before = await forge.hasLabel(label.name);
      if (!before.ok) return before;
      if (before.value) return ok(false);
      const created = await forge.createLabel(label);
      if (created.ok) return ok(true);
      if (!inDoubt(created) && !forge.isDuplicate(created)) return created;
      // Either the reply was lost, or someone else made the label in the meantime.
      const after = await forge.hasLabel(label.name);
      return after.ok && after.value ? ok(inDoubt(created)) : created;
    },
  };
}
