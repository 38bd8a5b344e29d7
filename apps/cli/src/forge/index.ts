import type { Outcome } from "../../../../checks/kit/outcome.js";
import type { Connected, ForgeClient, ForgeSource } from "./port.js";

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

  const own = {
    close: () => closer?.abort(),
    async kind() {
      const site = await locate(source);
      return site.ok ? site.value.kind : undefined;
    },
  };
  return new Proxy(own as ForgeClient, {
    get(target, name) {
      // `await` takes anything with a `then` for a promise.
      if (name in target || name === "then" || typeof name === "symbol") return Reflect.get(target, name);
      return (...args: unknown[]) => ask(name as keyof Connected, args);
    },
  });
}

async function locate(source: ForgeSource) {
  const gitlab = (await import("./gitlab/site.js")).findSite(source);
  return gitlab ?? (await import("./github/site.js")).findSite(source);
}

async function connect(source: ForgeSource, closed: AbortSignal): Promise<Outcome<Connected>> {
  const found = await locate(source);
  if (!found.ok) return found;
  const site = found.value;
  const client =
    site.kind === "gitlab"
      ? (await import("./gitlab/client.js")).connectGitLab(site, source, closed)
      : await (await import("./github/client.js")).connectGitHub(site, source, closed);
  return { ok: true, value: client };
}
