import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { ForgeState, type StateOptions } from "./state.js";

export const TOKEN = "loopback-dummy-token";

export interface ServerOptions extends StateOptions {
  /** A private repository answers 404 to a request with no token. */
  private?: boolean;
  /** The most items on a page: 100 unless set. */
  pageSize?: number;
}

export interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export interface Request {
  /** GitHub's id for the operation, such as `pulls/create`. GitLab's counterpart goes by the same. */
  operation: string;
  method: string;
  path: string;
  params: Record<string, string>;
  query: Record<string, string>;
  body?: Record<string, unknown>;
  token?: string;
}

/** Which requests a fault meets: those of one operation (`pulls/create`) or all, some `times` or always. */
export interface When {
  on?: string;
  times?: number;
}

/** A reply that is sent as given, so it need not fit the forge's description. */
export interface Injected extends When {
  status: number;
  headers?: Record<string, string>;
  message?: string;
  /** In place of an error that holds `message`. A string is sent as it is. */
  body?: unknown;
}

type Fault = When & { act(response: ServerResponse, perform: () => Reply): void };

/** A forge on 127.0.0.1 that keeps state, records each request, and fails on demand. */
export abstract class ForgeServer extends ForgeState {
  url = "";
  readonly requests: Request[] = [];
  /** The test fails unless this is empty when it ends. */
  readonly mismatches: string[] = [];
  private faults: Fault[] = [];
  private readonly followers = new Map<string, () => void>();

  constructor(protected readonly options: ServerOptions) {
    super(options);
  }

  /** The variables that point Vinaya here. */
  abstract get env(): Record<string, string>;

  /** Throws for a request that the forge has no operation for. */
  protected abstract identify(
    method: string,
    path: string,
    headers: IncomingHttpHeaders,
  ): Pick<Request, "operation" | "path" | "params" | "token">;

  /** How the request departs from what the forge takes. */
  protected abstract objections(request: Request): string[];

  protected abstract answer(request: Request): Reply;

  get writes(): Request[] {
    return this.requests.filter(({ method }) => method !== "GET");
  }

  /** Answers with this status and does nothing. */
  fail({ status, headers, message = "Injected failure", body, ...when }: Injected): void {
    const reply = { status, headers, body: body ?? { message } };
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
      send(response, { status, body: { message: "Server Error" } });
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

  /** Runs `change` once the first request of this operation has been dealt with. */
  afterFirst(operation: string, change: () => void): void {
    this.followers.set(operation, change);
  }

  /** Takes every fault away. */
  heal(): void {
    this.faults = [];
    this.followers.clear();
  }

  /** Serves until the test ends. */
  async start(): Promise<this> {
    const server = createServer((incoming, response) => {
      this.serve(incoming, response).catch(({ message }: Error) => {
        this.mismatches.push(message);
        send(response, { status: 400, body: { message } });
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    onTestFinished(async () => {
      server.close().closeAllConnections();
      await once(server, "close");
      if (this.mismatches.length > 0) {
        throw new Error(`The traffic departs from the forge's description:\n${this.mismatches.join("\n")}`);
      }
    });
    return this;
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", headers } = incoming;
    const url = new URL(incoming.url ?? "/", this.url);
    const identified = this.identify(method, url.pathname, headers);
    // A client may hang up in mid-request, and then nothing was asked.
    const sent = await text(incoming).catch(() => undefined);
    if (sent === undefined) return;
    const query = Object.fromEntries(url.searchParams);
    const request: Request = {
      ...identified,
      method,
      query,
      body: sent === "" ? undefined : JSON.parse(sent),
    };
    this.requests.push(request);
    this.mismatches.push(...this.objections(request));

    const perform = (): Reply => {
      const reply = this.answer(request);
      return { ...reply, headers: { date: this.now.toUTCString(), ...reply.headers } };
    };
    const fault = this.faults.find(
      ({ on = request.operation, times }) => on === request.operation && times !== 0,
    );
    if (fault?.times !== undefined) fault.times -= 1;
    if (fault === undefined) send(response, perform());
    else fault.act(response, perform);
    this.followers.get(request.operation)?.();
    this.followers.delete(request.operation);
  }
}

function send(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}
