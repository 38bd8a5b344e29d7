import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";

export function attributesOf({ attributes }) {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, value]));
}

/**
 * An OTLP receiver on the loopback. `answer(request)` may give `{ status, headers, body }`, `"hang"` or
 * `"drop"`; with nothing, the records are taken.
 */
export async function startCollector(tls = undefined) {
  const collector = Object.assign(Object.create(null), {
    requests: [],
    records: [],
    answer: () => undefined,
  });
  const handle = async (incoming, response) => {
    const bytes = Buffer.concat(await incoming.toArray());
    const { url, headers } = incoming;
    const [logs] = JSON.parse(
      String(headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes),
    ).resourceLogs;
    const records = logs.scopeLogs[0].logRecords;
    const uids = records.map((record) => attributesOf(record)["log.record.uid"].stringValue);
    const request = {
      url,
      headers,
      size: bytes.length,
      resource: attributesOf(logs.resource),
      records,
      uids,
    };
    collector.requests.push(request);
    const answer = (await collector.answer(request)) ?? {};
    if (answer === "hang") return;
    if (answer === "drop") return incoming.socket.destroy();
    const { status = 200, body = {} } = answer;
    if (status === 200) collector.records.push(...records);
    response.writeHead(status, { "content-type": "application/json", ...answer.headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  };
  const server = tls ? createTlsServer(tls, handle) : createServer(handle);
  const listen = (port) =>
    new Promise((resolve) => server.listen(port, "127.0.0.1", () => resolve(undefined)));
  await listen(0);
  const { port } = server.address() as { port: number };
  collector.url = `http${tls ? "s" : ""}://127.0.0.1:${port}`;
  collector.start = () => listen(port);
  collector.stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  /** The `seq` of each record taken since the last call. */
  collector.taken = () =>
    collector.records.splice(0).map((record) => Number(attributesOf(record)["vinaya.seq"].intValue));
  onTestFinished(collector.stop);
  return collector;
}
