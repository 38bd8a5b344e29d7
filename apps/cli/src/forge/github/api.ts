import { Octokit } from "@octokit/rest";
import * as v from "valibot";
import { ok } from "../../../../../checks/kit/outcome.js";
import { type Answer, MOST_PAGES, neverEnds, notTheApi, type Speaker, type Token } from "../failures.js";
import type { HttpRequest } from "../http.js";
import type { Shape } from "../shape.js";
import { type Limits, Transport } from "../transport.js";
import { explain, speakerOf } from "./failures.js";
import type { Site } from "./site.js";

type Rest = Octokit["rest"];

const PAGE_SIZE = 100;

/** Requests that never reject. Each takes the words that finish "Could not …", and the shape of its reply. */
export class Api {
  private readonly octokit: Octokit;
  private readonly transport: Transport;
  readonly speaker: Speaker;

  constructor(
    readonly site: Site,
    token: Token | undefined,
    limits: Limits,
  ) {
    const credentials: Record<string, string> = token ? { authorization: `Bearer ${token.secret}` } : {};
    const transport = new Transport({ apiUrl: site.apiUrl, credentials, ...limits });
    const silent = () => undefined;
    this.transport = transport;
    this.speaker = speakerOf(site, token);
    this.octokit = new Octokit({
      baseUrl: site.apiUrl,
      userAgent: "vinaya",
      log: { debug: silent, info: silent, warn: silent, error: silent },
      request: { fetch: (url: string, init: HttpRequest) => transport.fetch(url, init) },
    });
  }

  get redirected(): boolean {
    return this.transport.redirected;
  }

  async one<T>(
    doing: string,
    shape: Shape<T>,
    send: (rest: Rest) => Promise<{ data: unknown }>,
  ): Promise<Answer<T>> {
    let data: unknown;
    try {
      ({ data } = await send(this.octokit.rest));
    } catch (error) {
      return explain(error, doing, this.site, this.speaker);
    }
    const parsed = v.safeParse(shape, data);
    return parsed.success ? ok(parsed.output) : notTheApi(doing, this.speaker);
  }

  /** Every page of the list at `route`, which is relative to the repository, or as many as are enough. */
  async all<T>(
    doing: string,
    shape: Shape<T>,
    route: string,
    query: object = {},
    isEnough?: (items: readonly T[]) => boolean,
  ): Promise<Answer<T[]>> {
    const pages = this.octokit.paginate.iterator(`GET /repos/{owner}/{repo}/${route}`, {
      ...this.site.target,
      ...query,
      per_page: PAGE_SIZE,
    });
    const items: T[] = [];
    let count = 0;
    try {
      for await (const { data, headers } of pages) {
        const parsed = v.safeParse(v.array(shape), data);
        // Octokit turns a 409 into an empty page with no headers.
        if (!parsed.success || headers["content-type"] === undefined) return notTheApi(doing, this.speaker);
        items.push(...parsed.output);
        if (isEnough?.(items)) break;
        count += 1;
        if (count === MOST_PAGES && headers.link?.includes('rel="next"')) {
          return neverEnds(doing, this.speaker);
        }
      }
    } catch (error) {
      const failed = explain(error, doing, this.site, this.speaker);
      // A 404 after the first page must not be read as "there is no such list".
      return count === 0 ? failed : { ...failed, status: undefined };
    }
    return ok(items);
  }
}
