import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type Call, findOperation, replyMismatches, requestMismatches } from "./contract.js";
import { handlers } from "./operations.js";
import { notFound, type Reply, refusal } from "./replies.js";
import { REPOSITORY_ID } from "./resources.js";
import { GitHubState, type StateOptions, sameName } from "./state.js";

export const TOKEN = "loopback-dummy-token";

export interface GitHubOptions extends StateOptions {
  /** A private repository answers 404 to a request with no token. */
  private?: boolean;
  /** The most items on a page: 100 unless set. */
  pageSize?: number;
}

export interface Request extends Call {
  method: string;
  path: string;
  token?: string;
}

/** Which requests a fault meets: those of one operation (`pulls/create`) or all, some `times` or always. */
export interface When {
  on?: string;
  times?: number;
}

/** A reply that is sent as given, so it need not fit GitHub's description. */
export interface Injected extends When {
  status: number;
  headers?: Record<string, string>;
  message?: string;
  /** In place of an error that holds `message`. A string is sent as it is. */
  body?: unknown;
}

type Fault = When & { act(response: ServerResponse, perform: () => Reply): void };

/** A GitHub on 127.0.0.1 that keeps state and holds every request and reply to GitHub's OpenAPI description. */
export class GitHub extends GitHubState {
  url = "";
  readonly requests: Request[] = [];
  /** The test fails unless this is empty when it ends. */
  readonly mismatches: string[] = [];
  private faults: Fault[] = [];

  constructor(private readonly options: GitHubOptions) {
    super(options);
  }

  /** The variables that point Vinaya here. */
  get env(): Record<string, string> {
    return { GITHUB_API_URL: this.url, GITHUB_REPOSITORY: this.repository.fullName, GH_TOKEN: TOKEN };
  }

  get writes(): Request[] {
    return this.requests.filter(({ method }) => method !== "GET");
  }

  /** Answers with this status and does nothing. */
  fail({ status, headers, message = "Injected failure", body, ...when }: Injected): void {
    const reply = { status, headers, body: body ?? refusal(status, message).body };
    this.faults.push({ ...when, act: (response) => send(response, reply) });
  }

  /** Never answers. */
  hang(when: When = {}): void {
    this.faults.push({ ...when, act: () => undefined });
  }

  /** Does what was asked, then cuts the connection. */
  dropReply(when: When = {}): void {
    const act: Fault["act"] = (response, perform) => {
      perform();
      response.destroy();
    };
    this.faults.push({ ...when, act });
  }

  /** Does what was asked, then answers as a gateway that gave up waiting. */
  failAfter({ status = 502, ...when }: When & { status?: number } = {}): void {
    const act: Fault["act"] = (response, perform) => {
      perform();
      send(response, refusal(status, "Server Error"));
    };
    this.faults.push({ ...when, act });
  }

  /** Does what was asked, and never answers. */
  hangAfter(when: When = {}): void {
    this.faults.push({ ...when, act: (_, perform) => perform() });
  }

  /** Runs `change` before answering, as when someone else acts between two requests. */
  meanwhile(when: When, change: () => void): void {
    const act: Fault["act"] = (response, perform) => {
      change();
      send(response, perform());
    };
    this.faults.push({ ...when, act });
  }

  /** Takes every fault away. */
  heal(): void {
    this.faults = [];
  }

  async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", headers } = incoming;
    const url = new URL(incoming.url ?? "/", this.url);
    const path = url.pathname.replace(`/repositories/${REPOSITORY_ID}`, `/repos/${this.repository.fullName}`);
    const operation = findOperation(method, path);
    if (operation === undefined) throw new Error(`No operation is described at ${method} ${path}.`);
    // A client may hang up in mid-request, and then nothing was asked.
    const sent = await text(incoming).catch(() => undefined);
    if (sent === undefined) return;
    const request: Request = {
      ...operation,
      method,
      path,
      query: Object.fromEntries(url.searchParams),
      body: sent === "" ? undefined : JSON.parse(sent),
      token: headers.authorization?.replace(/^(token|bearer) /i, ""),
    };
    this.requests.push(request);
    this.mismatches.push(...requestMismatches(request));

    const perform = (): Reply => {
      const reply = this.answer(request);
      this.mismatches.push(...replyMismatches(request.operation, reply.status, reply.body));
      return { ...reply, headers: { date: this.now.toUTCString(), ...reply.headers } };
    };
    const fault = this.faults.find(
      ({ on = request.operation, times }) => on === request.operation && times !== 0,
    );
    if (fault?.times !== undefined) fault.times -= 1;
    if (fault === undefined) send(response, perform());
    else fault.act(response, perform);
  }

  private answer(request: Request): Reply {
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

function send(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

/** Starts a GitHub that lasts until the test ends. */
export async function startGitHub(options: GitHubOptions = {}): Promise<GitHub> {
  const github = new GitHub(options);
  const server = createServer((incoming, response) => {
    github.serve(incoming, response).catch((error: Error) => {
      github.mismatches.push(error.message);
      send(response, refusal(400, error.message));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  github.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await once(server, "close");
    if (github.mismatches.length > 0) {
      throw new Error(`The traffic departs from GitHub's description:\n${github.mismatches.join("\n")}`);
    }
  });
  return github;
}
