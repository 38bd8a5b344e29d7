// No write is sent twice. When its reply is lost, a read finds out what happened.
import { type Failure, failure, type Outcome, ok } from "../../../../checks/kit/outcome.js";

interface Made {
  author?: string;
  createdAt: string;
}

/** What it takes to know a thing as one that this token has just made. */
export interface Witness {
  host: string;
  whoWrites(): Promise<Outcome<{ login?: string; wrote(author?: string): boolean }>>;
  /** The `Date` header of a reply that is asked for now. */
  date(): Promise<string | undefined>;
}

/** Whether the forge may have carried the write out although it did not say so. */
export const inDoubt = ({ problem }: Failure): boolean => problem.code === "forge-unreachable";

/** A forge may change line ends, and drop the space at both ends. */
export function sameText(a: string, b: string): boolean {
  const plain = (text: string) => text.replaceAll("\r", "").trim();
  return plain(a) === plain(b);
}

/** The result of a change. If that is in doubt, it is what `read` finds, provided that this `shows` the change. */
export async function changeOnce<T>(
  sent: Outcome<T>,
  read: () => Promise<Outcome<T | undefined>>,
  shows: (live: T) => boolean,
): Promise<Outcome<T>> {
  if (sent.ok || !inDoubt(sent)) return sent;
  const live = await read();
  return live.ok && live.value !== undefined && shows(live.value) ? ok(live.value) : sent;
}

/**
 * Sends a write that makes something new, once. If that ends in doubt, `alike` lists the things with the same
 * text, and the one that this token made after the request began is the result.
 */
export async function makeOnce<T extends Made>(
  witness: Witness,
  send: () => Promise<Outcome<T>>,
  alike: (since: string) => Promise<Outcome<T[]>>,
): Promise<Outcome<T>> {
  const began = performance.now();
  const sent = await send();
  if (sent.ok || !inDoubt(sent)) return sent;
  const [since, self] = await Promise.all([onForgeClock(witness, began), witness.whoWrites()]);
  if (since !== undefined && self.ok) {
    const found = await alike(new Date(since).toISOString().replace(".000", ""));
    const isOurs = ({ author, createdAt }: Made) =>
      self.value.wrote(author) && Date.parse(createdAt) >= since;
    const made = found.ok ? found.value.find(isOurs) : undefined;
    if (made !== undefined) return ok(made);
  }
  const { code, message, hint } = sent.problem;
  return failure(code, message, `It may still have gone through, so look on ${witness.host} first. ${hint}`);
}

/** The hint without that advice, for a caller that will look by itself before it writes again. */
export function withoutDoubt(hint: string): string {
  return hint.replace(/^It may still have gone through, so look on \S+ first\. /, "");
}

/** A moment of this process, rounded down, as the forge would date it: this machine's clock may be wrong. */
async function onForgeClock(witness: Witness, moment: number): Promise<number | undefined> {
  const date = Date.parse((await witness.date()) ?? "");
  return Number.isNaN(date) ? undefined : date - Math.ceil((performance.now() - moment) / 1000) * 1000;
}
