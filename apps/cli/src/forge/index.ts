import type { Outcome } from "../../../../checks/kit/outcome.js";
import type { ForgeClient, ForgeSource } from "./port.js";

type Connected = Omit<ForgeClient, "close">;

/** Costs nothing until the first question: the client library is loaded then. */
export function openForge(source: ForgeSource): ForgeClient {
  let closer: AbortController | undefined;
  let connecting: Promise<Outcome<Connected>> | undefined;

  async function ask(name: keyof Connected, args: unknown[]): Promise<Outcome<unknown>> {
    closer ??= new AbortController();
    connecting ??= connect(source, closer.signal);
    const client = await connecting;
    return client.ok ? Reflect.apply(client.value[name], client.value, args) : client;
  }

  const own = { close: () => closer?.abort() };
  return new Proxy(own as ForgeClient, {
    get(target, name) {
      // `await` takes anything with a `then` for a promise.
      if (name in target || name === "then" || typeof name === "symbol") return Reflect.get(target, name);
      return (...args: unknown[]) => ask(name as keyof Connected, args);
    },
  });
}

async function connect(source: ForgeSource, closed: AbortSignal): Promise<Outcome<Connected>> {
  const { findSite } = await import("./github/site.js");
  const site = findSite(source);
  if (!site.ok) return site;
  const { connectGitHub } = await import("./github/client.js");
  return { ok: true, value: await connectGitHub(site.value, source, closed) };
}
