import type { Repository } from "../forge/repository.js";
import type { Reply } from "../forge/server.js";
import type { ForgeState, StoredIssue } from "../forge/state.js";
import type { Call } from "./contract.js";

export type { Reply };

export interface Scope extends Call {
  state: ForgeState;
  repository: Repository;
  /** The page of `items` that the request asks for. */
  page<T>(items: readonly T[], render: (item: T) => object): Reply;
}

export type Handler = (scope: Scope) => Reply;

export function refusal(status: number, message: string, errors?: object[]): Reply {
  return { status, body: { message, documentation_url: "https://github.example/rest", errors } };
}

export const notFound = refusal(404, "Not Found");
export const found = (body: unknown): Reply => ({ status: 200, body });
export const created = (body: unknown): Reply => ({ status: 201, body });
export const invalid = (error: object): Reply =>
  refusal(422, "Validation Failed", [{ code: "custom", ...error }]);
export const names = (list: unknown): string[] => (list as string[] | undefined) ?? [];

export function onIssue(handle: (issue: StoredIssue, scope: Scope) => Reply): Handler {
  return (scope) => {
    const issue = scope.state.find(Number(scope.params.issue_number));
    return issue === undefined ? notFound : handle(issue, scope);
  };
}
