import { type Failure, failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import type { Answer, Api } from "./api.js";
import { type Reads, sameName } from "./reads.js";
import * as shapes from "./shapes.js";

interface Made {
  author?: string;
  createdAt: string;
}

/** Whether GitHub may have carried the write out although it did not say so. */
export const inDoubt = ({ problem }: Failure): boolean => problem.code === "forge-unreachable";

/** GitHub may change line ends, and drop the space at both ends. */
export function sameText(a: string, b: string): boolean {
  const plain = (text: string) => text.replaceAll("\r\n", "\n").trim();
  return plain(a) === plain(b);
}

/** Who writes with this token. One of Actions or of an App may not ask that, and writes as some `name[bot]`. */
export async function whoWrites(
  reads: Reads,
): Promise<Outcome<{ login?: string; wrote(author?: string): boolean }>> {
  const viewer = await reads.viewer();
  if (viewer.ok) return ok({ login: viewer.value, wrote: (author = "") => sameName(author, viewer.value) });
  return viewer.status === 403 ? ok({ wrote: (author = "") => author.endsWith("[bot]") }) : viewer;
}

/**
 * Sends a write that makes something new, once. If that ends in doubt, `alike` lists the things with the same
 * text, and the one that this token made after the request began is the result.
 */
export async function makeOnce<T extends Made>(
  api: Api,
  reads: Reads,
  send: () => Promise<Answer<T>>,
  alike: (since: string) => Promise<Outcome<T[]>>,
): Promise<Outcome<T>> {
  const began = performance.now();
  const sent = await send();
  if (sent.ok || !inDoubt(sent)) return sent;
  const [since, self] = await Promise.all([onGitHubsClock(api, began), whoWrites(reads)]);
  if (since !== undefined && self.ok) {
    const found = await alike(new Date(since).toISOString().replace(".000", ""));
    const isOurs = ({ author, createdAt }: Made) =>
      self.value.wrote(author) && Date.parse(createdAt) >= since;
    const made = found.ok ? found.value.find(isOurs) : undefined;
    if (made !== undefined) return ok(made);
  }
  const { code, message, hint } = sent.problem;
  return failure(code, message, `It may still have gone through, so look on ${api.site.host} first. ${hint}`);
}

/** A moment of this process, rounded down, as GitHub would date it: this machine's clock may be wrong. */
async function onGitHubsClock(api: Api, moment: number): Promise<number | undefined> {
  let date = Number.NaN;
  await api.one("read the time", shapes.repository, async (rest) => {
    const reply = await rest.repos.get({ ...api.site.target });
    date = Date.parse(reply.headers.date ?? "");
    return reply;
  });
  return Number.isNaN(date) ? undefined : date - Math.ceil((performance.now() - moment) / 1000) * 1000;
}
