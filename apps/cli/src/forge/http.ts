// Node's `fetch` is not used, nor its `Headers` and `Response`: they load an HTTP parser in WebAssembly,
// which takes longer to compile than all the rest of a push takes to run.
import type { IncomingMessage } from "node:http";

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string;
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
  { method, headers, body }: HttpRequest,
  signal: AbortSignal,
): Promise<Reply> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = {
      method,
      headers: { "user-agent": "vinaya", ...headers, "accept-encoding": "gzip" },
      signal,
    };
    request(url, options, resolve).on("error", reject).end(body);
  });
  const chunks: Buffer[] = [];
  for await (const chunk of incoming) chunks.push(chunk);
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
