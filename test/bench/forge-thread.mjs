// A forge with no pull requests, which counts its requests and never answers those below /silent.
import { createServer } from "node:http";
import { parentPort, workerData as requests } from "node:worker_threads";

const server = createServer(({ url }, response) => {
  Atomics.add(requests, 0, 1);
  if (!url.startsWith("/silent/")) response.writeHead(200, { "content-type": "application/json" }).end("[]");
});
server.listen(0, "127.0.0.1", () => parentPort.postMessage(`http://127.0.0.1:${server.address().port}`));
