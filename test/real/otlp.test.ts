import { spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { isRunning } from "../support/checks.js";
import { startCollector } from "../support/collector.js";
import { COMMIT, tempRepo } from "../support/repo.js";

const WAIT = { timeout: 60_000, interval: 250 };

test("a real receiver accepts the events of real runs, and shows them", async ({ skip }) => {
  if (process.platform !== "linux" || spawnSync("otel-tui", ["--version"]).status !== 0) {
    console.warn("Skipped: the OTLP test needs Linux, and otel-tui on PATH.");
    skip();
  }
  const repo = await tempRepo();
  await repo.stage({ "run.sh": "#!/bin/sh\n" });
  expect((await repo.check("exec-bits", ...COMMIT)).exitCode).toBe(1);
  await repo.git("reset", "-q");
  expect((await repo.check("exec-bits", ...COMMIT)).exitCode).toBe(0);

  const placeholders = [await startCollector(), await startCollector()];
  const [http, grpc] = placeholders.map(({ url }) => new URL(url));
  for (const placeholder of placeholders) await placeholder.stop();
  const viewer = `otel-tui --host 127.0.0.1 --http ${http.port} --grpc ${grpc.port} --disable-internal-metrics`;
  // It draws on a terminal, which `script` provides.
  const terminal = repo.run(
    "script",
    "-qfec",
    `stty cols 300 rows 60; echo $$ > ../pid; exec ${viewer}`,
    "/dev/null",
    {
      stdin: "pipe",
      env: { TERM: "xterm" },
    },
  );
  onTestFinished(async () => {
    const pid = Number(repo.read("../pid"));
    if (await isRunning(repo, pid)) process.kill(pid, "SIGKILL");
    await terminal;
  });
  let drawn = "";
  terminal.stdout.on("data", (chunk) => {
    drawn += chunk;
  });
  const screen = () => stripVTControlCharacters(drawn).replace(/\s/g, "");
  await expect.poll(screen, WAIT).toContain("Traces");

  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: http.origin,
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    OTEL_SERVICE_NAME: "shop-gate",
  };
  const sent = await repo.vinaya("log", "export", "--otlp", { env });
  expect(sent).toMatchObject({ exitCode: 0, all: `Sent 3 events to ${http.origin}.` });

  // Tab leads from the traces past the metrics to the logs.
  terminal.stdin.write("\t\t");
  await expect.poll(screen, WAIT).toContain("gate.summarypre-commitpass");
  for (const shown of ["shop-gate", "ERROR", "gate.checkedexec-bitsfail", "gate.summarypre-commitrefused"])
    expect(screen()).toContain(shown);
});
