import type { Thread } from "../../../apps/cli/src/forge/port.js";
import type { Repository } from "../forge/repository.js";
import type { ForgeServer, Reply, Request } from "../forge/server.js";
import type { StoredIssue } from "../forge/state.js";

export interface State extends ForgeServer {
  obeyed: string[];
  usernames: string[];
  mostFiles: number;
  free: boolean;
}

export interface Scope extends Request {
  body: Record<string, unknown>;
  state: State;
  repository: Repository;
  /** The page of `items` that the request asks for. */
  page<T>(items: readonly T[], render: (item: T) => object): Reply;
}

export interface Route {
  operation: string;
  method: string;
  path: string;
  /** The parameters of the query or the body. */
  takes?: string[];
  /** Whether a job's token may ask. */
  jobToken?: boolean;
  handle(scope: Scope): Reply;
}

export const refusal = (status: number, message: unknown): Reply => ({ status, body: { message } });
export const notFound = (what: string): Reply => refusal(404, `404 ${what} Not Found`);
export const found = (body: unknown): Reply => ({ status: 200, body });
export const created = (body: unknown): Reply => ({ status: 201, body });

/** `call` is a method and a path, which is relative to the project unless it starts with a slash. */
export function route(
  operation: string,
  call: string,
  handle: Route["handle"],
  more: Partial<Route> = {},
): Route {
  const [method = "", path = ""] = call.split(" ");
  return {
    operation,
    method,
    path: path.startsWith("/") ? path : `/projects/:project/${path}`,
    handle,
    ...more,
  };
}

export function onEntry<T extends StoredIssue>(
  on: Thread["on"],
  handle: (entry: T, scope: Scope, thread: Thread) => Reply,
): Route["handle"] {
  return (scope) => {
    const thread = { on, number: Number(scope.params.iid) };
    const entry = scope.repository === scope.state.repository ? scope.state.find(thread) : undefined;
    return entry === undefined ? refusal(404, "404 Not found") : handle(entry as T, scope, thread);
  };
}
