// Node's `fetch` is not used, nor its `Headers` and `Response`: they load an HTTP parser in WebAssembly,
// which takes longer to compile than all the rest of a push takes to run.
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { proxyFor } from "./proxy.js";

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  /** In PEM: the authorities to trust instead of Node's own, and a client's certificate and key. */
  tls?: { ca?: Buffer; cert?: Buffer; key?: Buffer };
  /** The rest of a longer reply is not read. */
  mostReplyBytes?: number;
}

/** A whole reply, with as much of a `Response` as Octokit reads. */
export interface Reply {
  status: number;
  ok: boolean;
  /** Names are in lower case. */
  headers: ReadonlyMap<string, string>;
  text(): Promise<string>;
  arrayBuffer(): Promise<ArrayBufferLike>;
}

/** One exchange. Rejects when the body breaks off, and follows no redirect. */
export async function send(
  url: URL,
  { method, headers, body, tls, mostReplyBytes = Infinity }: HttpRequest,
  signal: AbortSignal,
): Promise<Reply> {
  const { request } = await clientFor(url);
  const proxy = proxyFor(url, process.env);
  const through = proxy && { socket: await tunnel(proxy, url, signal), agent: false };
  const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = {
      method,
      headers: { "user-agent": "vinaya", ...headers, "accept-encoding": "gzip" },
      signal,
      ...tls,
      ...through,
    };
    request(url, options, resolve).on("error", reject).end(body);
  });
  const chunks: Buffer[] = [];
  let room = mostReplyBytes;
  for await (const chunk of incoming) {
    chunks.push(chunk);
    room -= chunk.length;
    if (room < 0) break;
  }
  const bytes = Buffer.concat(chunks);
  const zipped = incoming.headers["content-encoding"] === "gzip" && bytes.length > 0;
  const text = new TextDecoder().decode(zipped ? (await import("node:zlib")).gunzipSync(bytes) : bytes);
  const status = incoming.statusCode ?? 0;
  return {
    status,
    ok: status >= 200 && status < 300,
    headers: new Map(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)])),
    text: async () => text,
    arrayBuffer: async () => new TextEncoder().encode(text).buffer,
  };
}

function clientFor({ protocol }: URL): Promise<typeof import("node:http") | typeof import("node:https")> {
  return protocol === "https:" ? import("node:https") : import("node:http");
}

async function tunnel(proxy: URL, to: URL, signal: AbortSignal): Promise<Duplex> {
  const { request } = await clientFor(proxy);
  const path = `${to.hostname}:${to.port || 443}`;
  // As for curl, a % that starts no escape stands for itself.
  const { unescape: percentDecoded } = await import("node:querystring");
  const login = Buffer.from(percentDecoded(`${proxy.username}:${proxy.password}`)).toString("base64");
  const headers = { host: path, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) };
  return new Promise((resolve, reject) => {
    const asking = request(proxy.origin, { method: "CONNECT", path, headers, signal });
    asking.on("connect", ({ statusCode }, socket) => {
      if (statusCode === 200) return resolve(socket);
      socket.destroy();
      reject(new Error(`HTTPS_PROXY answered ${statusCode}`));
    });
    asking.on("error", ({ message }) => reject(new Error(`HTTPS_PROXY: ${message}`))).end();
  });
}
