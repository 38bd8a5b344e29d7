import * as v from "valibot";
import { ok } from "../../../../../checks/kit/outcome.js";
import {
  type Answer,
  MOST_PAGES,
  neverEnds,
  notTheApi,
  type Speaker,
  type Token,
  unanswered,
} from "../failures.js";
import type { Reply } from "../http.js";
import type { Shape } from "../shape.js";
import { type Limits, Transport, type Unanswered } from "../transport.js";
import { explain } from "./failures.js";
import type { Site } from "./site.js";
import { credentialsOf, loginCure } from "./token.js";

type Query = Record<string, string>;

/** `route` is relative to the project, which is the target unless named, or starts with a slash. */
export interface Call {
  route: string;
  project?: string;
  query?: Query;
  method?: "POST" | "PUT";
  body?: object;
}

/** One part of a path. GitLab would take what follows a dot for the name of a format. */
export const segment = (text: string): string => encodeURIComponent(text).replaceAll(".", "%2E");

/** Requests that never reject. Each takes the words that finish "Could not …", and the shape of its reply. */
export class Api {
  readonly speaker: Speaker;
  private readonly transport: Transport;

  constructor(
    readonly site: Site,
    token: Token | undefined,
    limits: Limits,
  ) {
    const { host, apiUrl } = site;
    this.speaker = { product: "GitLab", host, apiUrl, token, loginCure: loginCure(site) };
    this.transport = new Transport({ apiUrl, credentials: credentialsOf(token), ...limits });
  }

  async one<T>(doing: string, shape: Shape<T>, call: Call): Promise<Answer<T>> {
    const reply = await this.exchange(doing, shape, call);
    return reply.ok ? ok(reply.value.data) : reply;
  }

  /** Every page of a list, or as many as are enough. */
  async all<T>(
    doing: string,
    shape: Shape<T>,
    call: Call,
    isEnough?: (items: readonly T[]) => boolean,
  ): Promise<Answer<T[]>> {
    const items: T[] = [];
    let query: Query = { per_page: "100", ...call.query };
    for (let count = 0; count < MOST_PAGES; count += 1) {
      const page = await this.exchange(doing, v.array(shape), { ...call, query });
      // A 404 after the first page must not be read as "there is no such list".
      if (!page.ok) return count === 0 ? page : { ...page, status: undefined };
      items.push(...page.value.data);
      const next = nextPage(page.value.headers);
      if (next === undefined || isEnough?.(items)) return ok(items);
      query = { ...query, ...next };
    }
    return neverEnds(doing, this.speaker);
  }

  async exchange<T>(
    doing: string,
    shape: Shape<T>,
    call: Call,
  ): Promise<Answer<{ data: T; headers: Reply["headers"] }>> {
    const { route, project = this.site.target, query, method = "GET", body } = call;
    const path = route.startsWith("/") ? route : `/projects/${segment(project)}${route && "/"}${route}`;
    const url = `${this.site.apiUrl}${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
    let response: Reply;
    try {
      response = await this.transport.fetch(url, {
        method,
        headers: { "user-agent": "vinaya", ...(body && { "content-type": "application/json" }) },
        body: JSON.stringify(body),
      });
    } catch (error) {
      return unanswered(doing, error as Unanswered, this.speaker);
    }
    const { status, headers } = response;
    const data: unknown = await response
      .text()
      .then(JSON.parse)
      .catch(() => undefined);
    if (!response.ok)
      return explain(doing, { status, isWrite: method !== "GET", data, project }, this.speaker);
    const parsed = v.safeParse(shape, data);
    return parsed.success ? ok({ data: parsed.output, headers }) : notTheApi(doing, this.speaker);
  }
}

/** Only the link's query is taken: behind a proxy, GitLab names itself by an address that may be another's. */
function nextPage(headers: Reply["headers"]): Query | undefined {
  const link = headers
    .get("link")
    ?.split("<")
    .find((part) => part.includes('rel="next"'));
  if (link !== undefined) return Object.fromEntries(new URLSearchParams(/\?([^>]*)/.exec(link)?.[1]));
  const page = headers.get("x-next-page");
  return page ? { page } : undefined;
}
