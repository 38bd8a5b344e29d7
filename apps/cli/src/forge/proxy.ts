// The proxy variables, read as curl reads them, so that the forge is reached wherever `git push` reaches it.
import type { Env } from "../system/env.js";

/** The proxy to tunnel through, if any. Plain HTTP never takes one, since the proxy would see the token. */
export function proxyFor({ protocol, hostname }: URL, env: Env): URL | undefined {
  const proxy = (env.https_proxy || env.HTTPS_PROXY)?.trim();
  if (!proxy || protocol !== "https:" || isExempt(hostname, env.no_proxy || env.NO_PROXY || "")) {
    return undefined;
  }
  const address = proxy.includes("://") ? proxy : `http://${proxy}`;
  // The address may hold a password, so it is not shown.
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new Error("HTTPS_PROXY is not the http:// or https:// address of a proxy");
  }
  return new URL(address);
}

/** A name stands for that host and for all below it. */
function isExempt(hostname: string, list: string): boolean {
  const host = `.${hostname.replace(/[[\]]/g, "")}`;
  const names = list.toLowerCase().split(/[\s,]+/);
  return names.some((name) => name === "*" || (name !== "" && host.endsWith(name.replace(/^\*?\.?/, "."))));
}
