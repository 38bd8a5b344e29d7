import type { IncomingHttpHeaders } from "node:http";
import type { Thread } from "../../../apps/cli/src/forge/port.js";
import { ForgeServer, type Reply, type Request, type ServerOptions, TOKEN } from "../forge/server.js";
import { type Key, type Place, type StoredComment, type StoredIssue, sameName } from "../forge/state.js";
import { entryRoutes } from "./entries.js";
import { mergeRequestRoutes } from "./merge-requests.js";
import { projectRoutes } from "./projects.js";
import { notFound, type Route, refusal } from "./replies.js";
import { projectId } from "./resources.js";

export { TOKEN };
export const JOB_TOKEN = "loopback-dummy-job-token";

const API = "/api/v4";
const ROUTES = [...projectRoutes, ...mergeRequestRoutes, ...entryRoutes].map((route) => ({
  ...route,
  pattern: new RegExp(`^${API}${route.path.replace(/:(\w+)/g, "(?<$1>[^/.]+)")}$`),
}));

function routeOf(method: string, path: string): Route & { pattern: RegExp } {
  const route = ROUTES.find((one) => one.method === method && one.pattern.test(path));
  if (route === undefined) throw new Error(`No operation is described at ${method} ${path}.`);
  return route;
}

/** A GitLab, written from its documentation. A request may use only the parameters that its route lists. */
export class GitLab extends ForgeServer {
  /** The quick actions that were carried out. */
  readonly obeyed: string[] = [];
  /** Paths that the project once had. They can still be read. */
  readonly formerPaths: string[] = [];
  /** The most files that a diff shows. */
  mostFiles = 3000;
  /** As on the free tier, an Issue or merge request has one assignee and one reviewer at most. */
  free = false;
  readonly usernames = ["marta", "ivo", "ann", "bo", "eve", "ines", "stranger"];

  get env(): Record<string, string> {
    return { GITLAB_API_URL: this.url + API, VINAYA_REPO: this.repository.fullName, GITLAB_TOKEN: TOKEN };
  }

  /** What GitLab gives a job in the pipeline of a merge request. `more` is for the variables about commits. */
  pipeline(number: number, more: Record<string, string> = {}): Record<string, string> {
    const pull = this.pullRequests.find((one) => one.number === number);
    if (pull === undefined) throw new Error(`Add merge request ${number} first.`);
    const { owner, branch } = this.headOf(pull.head);
    const source = `${owner}/${this.repository.name}`;
    const about = {
      IID: String(number),
      EVENT_TYPE: "detached",
      PROJECT_PATH: this.repository.fullName,
      SOURCE_PROJECT_PATH: source,
      SOURCE_BRANCH_NAME: branch,
      TARGET_BRANCH_NAME: pull.base,
      DESCRIPTION: (pull.body ?? "").slice(0, 2700),
      ...more,
    };
    return {
      ...{ CI: "true", GITLAB_CI: "true", CI_API_V4_URL: this.url + API, CI_JOB_TOKEN: JOB_TOKEN },
      CI_PROJECT_PATH: source,
      ...Object.fromEntries(Object.entries(about).map(([name, text]) => [`CI_MERGE_REQUEST_${name}`, text])),
    };
  }

  /** A note that GitLab writes in someone's name, or one on a line of the diff. */
  otherNote(place: Place, author: string, body: string, kind: "system" | "diff"): StoredComment {
    return Object.assign(this.comment(place, author, body), { kind });
  }

  protected override keyOf(place: Place): Key {
    if (typeof place !== "number") return { issue: place.number, on: place.on };
    const [on, other] = (["issue", "pull"] as const).filter((kind) => this.find({ on: kind, number: place }));
    if (other !== undefined) throw new Error(`Say whether ${place} is the Issue or the merge request.`);
    return { issue: place, on: on ?? "issue" };
  }

  protected override numberedWith(on?: Thread["on"]): StoredIssue[] {
    return on === "pull" ? this.pullRequests : this.issues;
  }

  protected override sameLabel(a: string, b: string): boolean {
    return a === b;
  }

  protected identify(method: string, path: string, headers: IncomingHttpHeaders) {
    const { operation, pattern } = routeOf(method, path);
    const params = Object.entries(pattern.exec(path)?.groups ?? {});
    const [personal, job] = [
      headers["private-token"] ?? headers.authorization?.slice(7),
      headers["job-token"],
    ];
    if (personal === JOB_TOKEN || job === TOKEN)
      throw new Error("The token came in the other kind's header.");
    return {
      operation,
      path,
      params: Object.fromEntries(params.map(([name, text]) => [name, decodeURIComponent(text)])),
      token: (personal ?? job) as string | undefined,
    };
  }

  protected objections({ method, path, query, body }: Request): string[] {
    const known = ["page", "per_page", ...(routeOf(method, path).takes ?? [])];
    const unknown = Object.keys({ ...query, ...body }).filter((name) => !known.includes(name));
    return unknown.map((name) => `${method} ${path} takes no ${name}.`);
  }

  protected answer(request: Request): Reply {
    const { token, method, path, params } = request;
    const route = routeOf(method, path);
    const anonymous = token === undefined && method === "GET" && params.project !== undefined;
    if (!(anonymous || token === TOKEN || (token === JOB_TOKEN && route.jobToken))) {
      return refusal(401, "401 Unauthorized");
    }
    const moved = this.formerPaths.includes(params.project ?? "");
    if (moved && method !== "GET") return refusal(405, "Non GET methods are not allowed for moved projects");
    const asked = (!moved && params.project) || this.repository.fullName;
    const repository = [this.repository, ...this.forks].find(
      (one) => sameName(one.fullName, asked) || String(projectId(this, one.owner)) === asked,
    );
    if (repository === undefined || (anonymous && this.options.private)) return notFound("Project");
    const page = <T>(items: readonly T[], render: (item: T) => object) => this.page(request, items, render);
    return route.handle({ ...request, body: request.body ?? {}, state: this, repository, page });
  }

  /** There are no totals, as for a long list on the real one. */
  private page<T>({ path, query }: Request, items: readonly T[], render: (item: T) => object): Reply {
    const size = Math.min(Number(query.per_page ?? 20), this.options.pageSize ?? 100);
    const number = Number(query.page ?? 1);
    const link = (page: number, rel: string) =>
      `<${this.url}${path}?${new URLSearchParams({ ...query, page: String(page) })}>; rel="${rel}"`;
    const links = [link(1, "first"), ...(number * size < items.length ? [link(number + 1, "next")] : [])];
    const body = items.slice((number - 1) * size, number * size).map(render);
    return { status: 200, headers: { link: links.join(", ") }, body };
  }
}

/** Starts a GitLab that lasts until the test ends. */
export function startGitLab(options: ServerOptions = {}): Promise<GitLab> {
  return new GitLab(options).start();
}
