import { setTimeout as sleep } from "node:timers/promises";
import { type HttpRequest, type Reply, send } from "./http.js";

/** A request that ended without a reply that settles it. */
export class Unanswered extends Error {
  constructor(
    message: string,
    /** Set when a rate limit is the cause. The request was then not carried out. */
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

export interface Limits {
  timeLimitMs?: number;
  closed: AbortSignal;
}

interface TransportOptions extends Limits {
  apiUrl: string;
  /** The headers that carry the token. They go to the origin of `apiUrl` and nowhere else. */
  credentials: Record<string, string>;
}

const TIME_LIMIT_MS = 10_000;
const MOST_REDIRECTS = 5;
const RETRY_PAUSES_MS = [150, 450];
const MOST_RATE_LIMIT_WAITS = 2;
/** Far below a forge's limit on concurrent requests, which all of a user's programs share. */
const MOST_IN_FLIGHT = 8;

/** The `fetch` under each forge's client: it adds the token, the time limit, retries and rate-limit waits. */
export class Transport {
  /** Whether the forge sent any request on to a new address, as it does for a repository that moved. */
  redirected = false;
  private replies = 0;
  private silence?: Unanswered;
  private limitedUntil = 0;
  private inFlight = 0;
  private readonly queue: (() => void)[] = [];
  private readonly options: Required<TransportOptions>;

  constructor({ timeLimitMs = TIME_LIMIT_MS, ...options }: TransportOptions) {
    this.options = { ...options, timeLimitMs };
  }

  /** Rejects with `Unanswered` only. */
  async fetch(url: string, init: HttpRequest): Promise<Reply> {
    if (this.inFlight < MOST_IN_FLIGHT) this.inFlight += 1;
    else await new Promise<void>((resume) => this.queue.push(resume));
    try {
      return await this.withinLimit(url, init);
    } finally {
      const next = this.queue.shift();
      if (next === undefined) this.inFlight -= 1;
      else next();
    }
  }

  private async withinLimit(url: string, init: HttpRequest): Promise<Reply> {
    if (this.silence !== undefined) throw this.silence;
    const { timeLimitMs, closed } = this.options;
    const repliesBefore = this.replies;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), timeLimitMs);
    try {
      const signal = AbortSignal.any([closed, limit.signal]);
      return await this.persist(url, { ...init, signal }, Date.now() + timeLimitMs);
    } catch (error) {
      if (error instanceof Unanswered) throw error;
      if (closed.aborted) throw new Unanswered("the run ended first");
      if (!limit.signal.aborted) throw new Unanswered(networkCause(error));
      const silence = new Unanswered(`no reply came within ${timeLimitMs / 1000} s`);
      // A forge that said nothing at all for so long is down, and must not cost each later question as much.
      if (init.method === "GET" && this.replies === repliesBefore) this.silence = silence;
      throw silence;
    } finally {
      clearTimeout(timer);
    }
  }

  private async persist(
    url: string,
    init: HttpRequest & { signal: AbortSignal },
    deadline: number,
  ): Promise<Reply> {
    const pause = (ms: number) => sleep(ms, undefined, { signal: init.signal });
    // A write whose reply is lost may have been carried out, so only reads are tried again.
    const pauses = init.method === "GET" ? [...RETRY_PAUSES_MS] : [];
    let limitsMet = 0;
    for (;;) {
      const waitMs = Math.max(0, this.limitedUntil - Date.now());
      const outOfTime = waitMs > 0 && this.limitedUntil > deadline - this.options.timeLimitMs / 5;
      if (outOfTime || limitsMet > MOST_RATE_LIMIT_WAITS) throw new Unanswered("rate limit", waitMs);
      if (waitMs > 0) await pause(waitMs);
      try {
        const { response, text } = await this.exchange(url, init);
        const limitMs = rateLimitWait(response, text);
        if (limitMs !== undefined) {
          limitsMet += 1;
          this.limitedUntil = Math.max(this.limitedUntil, Date.now() + limitMs);
          continue;
        }
        if (response.status < 500 || pauses.length === 0) return response;
      } catch (error) {
        if (init.signal.aborted || pauses.length === 0) throw error;
      }
      await pause(pauses.shift() ?? 0);
    }
  }

  /** Follows redirects, and takes the token to no other origin. */
  private async exchange(
    url: string,
    init: HttpRequest & { signal: AbortSignal },
  ): Promise<{ response: Reply; text: string }> {
    const { apiUrl, credentials } = this.options;
    let address = new URL(url);
    for (let hops = 0; hops <= MOST_REDIRECTS; hops += 1) {
      const atHome = address.origin === new URL(apiUrl).origin;
      const headers = { ...init.headers, ...(atHome && credentials) };
      const response = await send(address, { ...init, headers }, init.signal);
      const text = await response.text();
      this.replies += 1;
      if (response.ok && text === "") throw new Unanswered("the reply was empty");
      const next = redirectOf(response, address, init.method);
      if (next === undefined) return { response, text };
      this.redirected = true;
      address = next;
    }
    throw new Unanswered("it redirects without end");
  }
}

/** A write is sent on only when the forge asks for that very request at another address of its own. */
function redirectOf({ status, headers }: Reply, from: URL, method: string | undefined): URL | undefined {
  const location = headers.get("location");
  if (location === undefined || ![301, 302, 303, 307, 308].includes(status)) return undefined;
  const to = new URL(location, from);
  return method === "GET" || (status >= 307 && to.origin === from.origin) ? to : undefined;
}

/** How long the forge wants to be left alone, if this reply is a rate limit. */
function rateLimitWait({ status, headers }: Reply, text: string): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const retryAfter = Number.parseInt(headers.get("retry-after") ?? "", 10);
  if (retryAfter >= 0) return retryAfter * 1000;
  const limit = (part: string) => headers.get(`x-ratelimit-${part}`) ?? headers.get(`ratelimit-${part}`);
  const reset = Number.parseInt(limit("reset") ?? "", 10);
  if (limit("remaining") === "0" && reset >= 0) {
    // The reset is a time on the forge's clock, which this machine's may not match.
    const now = Date.parse(headers.get("date") ?? "") || Date.now();
    return Math.max(1000, reset * 1000 - now);
  }
  return status === 429 || /rate limit/i.test(text) ? 60_000 : undefined;
}

function networkCause(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || code || "the connection failed";
}
