import type { IncomingHttpHeaders } from "node:http";
import { ForgeServer, type Reply, type Request, type ServerOptions, TOKEN } from "../forge/server.js";
import { sameName } from "../forge/state.js";
import { findOperation, replyMismatches, requestMismatches } from "./contract.js";
import { handlers } from "./operations.js";
import { notFound, refusal } from "./replies.js";
import { REPOSITORY_ID } from "./resources.js";

export { TOKEN };
export type GitHubOptions = ServerOptions;

/** A GitHub that holds every request and reply to GitHub's OpenAPI description. */
export class GitHub extends ForgeServer {
  get env(): Record<string, string> {
    return { GITHUB_API_URL: this.url, GITHUB_REPOSITORY: this.repository.fullName, GH_TOKEN: TOKEN };
  }

  protected identify(method: string, pathname: string, { authorization }: IncomingHttpHeaders) {
    const path = pathname.replace(`/repositories/${REPOSITORY_ID}`, `/repos/${this.repository.fullName}`);
    const operation = findOperation(method, path);
    if (operation === undefined) throw new Error(`No operation is described at ${method} ${path}.`);
    return { ...operation, path, token: authorization?.replace(/^(token|bearer) /i, "") };
  }

  protected objections(request: Request): string[] {
    return requestMismatches(request);
  }

  protected answer(request: Request): Reply {
    const reply = this.handle(request);
    this.mismatches.push(...replyMismatches(request.operation, reply.status, reply.body));
    return reply;
  }

  private handle(request: Request): Reply {
    const { token, method, params } = request;
    if (token !== undefined && token !== TOKEN) return refusal(401, "Bad credentials");
    if (token === undefined && (method !== "GET" || params.repo === undefined)) {
      return refusal(401, "Requires authentication");
    }
    const asked = params.repo === undefined ? this.repository.fullName : `${params.owner}/${params.repo}`;
    const repository = [this.repository, ...this.forks].find(({ fullName }) => sameName(fullName, asked));
    if (repository === undefined || (token === undefined && this.options.private)) return notFound;
    const page = <T>(items: readonly T[], render: (item: T) => object) => this.page(request, items, render);
    return handlers[request.operation]?.({ ...request, state: this, repository, page }) ?? notFound;
  }

  private page<T>({ path, query }: Request, items: readonly T[], render: (item: T) => object): Reply {
    const size = Math.min(Number(query.per_page ?? 30), this.options.pageSize ?? 100);
    const number = Number(query.page ?? 1);
    const last = Math.ceil(items.length / size);
    // GitHub's links name the repository by its id.
    const address = this.url + path.replace(/^\/repos\/[^/]+\/[^/]+/, `/repositories/${REPOSITORY_ID}`);
    const link = (page: number, rel: string) =>
      `<${address}?${new URLSearchParams({ ...query, page: String(page) })}>; rel="${rel}"`;
    const headers =
      number < last ? { link: `${link(number + 1, "next")}, ${link(last, "last")}` } : undefined;
    return { status: 200, headers, body: items.slice((number - 1) * size, number * size).map(render) };
  }
}

/** Starts a GitHub that lasts until the test ends. */
export function startGitHub(options: GitHubOptions = {}): Promise<GitHub> {
  return new GitHub(options).start();
}
