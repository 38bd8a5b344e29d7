import { WORKER_ARGUMENT } from "./gate/worker-protocol.js";

async function main(args: string[]): Promise<void> {
  if (args[0] === WORKER_ARGUMENT) {
    (await import("./gate/worker.js")).serveChecks();
    return;
  }
  // Should the process ever run out of work before there is a verdict, that must not read as a pass.
  process.exitCode = 2;
  // A reader that has gone, as in `vinaya check | head`, changes no verdict.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  process.exitCode = await (await import("./commands/dispatch.js")).dispatch(args);
}

void main(process.argv.slice(2));
