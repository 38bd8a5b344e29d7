import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCollector } from "../../apps/cli/src/events/export/settings.js";
import { attributesOf, startCollector } from "../support/collector.js";
import { COMMIT, emptyRepo, tempRepo } from "../support/repo.js";

const LOG = ".git/vinaya/events/2026-01.ndjson";
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

function line(seq, more = {}) {
  const meta = { schema: 1, ts: new Date(Date.UTC(2026, 0, 2) + seq).toISOString(), run_id: "r", seq };
  return `${JSON.stringify({ meta, subject: {}, kind: "session", event: "started", ...more })}\n`;
}
const lines = (from, to) =>
  range(from, to)
    .map((seq) => line(seq))
    .join("");

async function setUp(log, tls = undefined) {
  const [repo, collector] = [await emptyRepo(), await startCollector(tls)];
  repo.write({ [LOG]: log });
  repo.env.OTEL_EXPORTER_OTLP_ENDPOINT = collector.url;
  const send = async (env = {}, ...args) => {
    const result = await repo.vinaya("log", "export", "--otlp", "--json", ...args, { env });
    return { exitCode: result.exitCode, all: result.all, ...JSON.parse(result.stdout).data };
  };
  return { repo, collector, send };
}

test("real runs send nothing, and an export sends their events once", async () => {
  const collector = await startCollector();
  const repo = await tempRepo();
  Object.assign(repo.env, {
    OTEL_EXPORTER_OTLP_ENDPOINT: `${collector.url}/base/`,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/protobuf",
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    OTEL_EXPORTER_OTLP_HEADERS: "x-general=1",
    OTEL_EXPORTER_OTLP_LOGS_HEADERS: " Authorization = Bearer%20abc== ,x-team=a%2Cb",
    OTEL_RESOURCE_ATTRIBUTES: "service.name=lost,team=web%20shop",
    OTEL_SERVICE_NAME: "gate",
  });
  await repo.stage({ "run.sh": "#!/bin/sh\n" });
  expect((await repo.check("exec-bits", ...COMMIT)).exitCode).toBe(1);
  await repo.git("reset", "-q");
  expect((await repo.check("exec-bits", ...COMMIT)).exitCode).toBe(0);
  const dry = await repo.vinaya("log", "export", "--otlp", "--dry-run");
  expect(dry.stdout).toBe(`Would send 3 events to ${collector.url}.`);
  expect([collector.requests, repo.exists(".git/vinaya/otlp")]).toEqual([[], false]);

  expect(await repo.vinaya("log", "export", "--otlp")).toMatchObject({
    exitCode: 0,
    all: `Sent 3 events to ${collector.url}.`,
  });
  const [{ url, headers, resource, records }] = collector.requests;
  expect(url).toBe("/base/v1/logs");
  expect(headers).toMatchObject({
    authorization: "Bearer abc==",
    "x-team": "a,b",
    "content-encoding": "gzip",
    "content-type": "application/json",
  });
  expect(headers["x-general"]).toBeUndefined();
  expect(resource).toEqual({ "service.name": { stringValue: "gate" }, team: { stringValue: "web shop" } });
  expect(records.map((record) => [record.severityNumber, record.body.stringValue])).toEqual([
    [17, "gate.checked exec-bits fail"],
    [17, "gate.summary pre-commit refused"],
    [9, "gate.summary pre-commit pass"],
  ]);
  const [checked, summary] = repo.events();
  expect(records[0].timeUnixNano).toBe(`${Date.parse(checked.meta.ts)}000000`);
  expect(attributesOf(records[0])).toMatchObject({
    "vinaya.check": { stringValue: "exec-bits" },
    "vinaya.duration_ms": { intValue: String(checked.duration_ms) },
    "vinaya.payload.codes": { arrayValue: { values: [{ stringValue: "not-executable" }] } },
    "vcs.ref.head.name": { stringValue: "feature" },
  });
  expect(JSON.parse(attributesOf(records[1])["vinaya.payload.checks_json"].stringValue)).toEqual(
    summary.payload.checks,
  );

  const again = await repo.vinaya("log", "export", "--otlp");
  expect(again.stdout).toBe(`Nothing to send to ${collector.url}. It already had 3.`);
  expect(collector.requests).toHaveLength(1);
});

test("the record stays right as the log grows, tears, is rewritten and is copied", async () => {
  const { repo, collector, send } = await setUp(lines(0, 3) + line(3).slice(0, 40));
  expect(await send()).toMatchObject({ exitCode: 0, sent: 3, unreadable: 1 });
  appendFileSync(repo.path(LOG), line(3).slice(40));
  collector.answer = () => void appendFileSync(repo.path(LOG), line(4));
  await send();
  collector.answer = () => undefined;
  expect(collector.taken()).toEqual([0, 1, 2, 3]);

  repo.write({ [LOG]: lines(2, 6) });
  const { meta, ...body } = JSON.parse(line(5));
  repo.write({
    "ci/a/x.ndjson": `\uFEFF${JSON.stringify({ ...body, meta })}\r\n${lines(0, 1)}${line(6)}`,
    "ci/b/x.ndjson": line(6),
  });
  expect(await send()).toMatchObject({ sent: 2, sentBefore: 2 });
  const { record } = await send({}, "ci");
  expect(collector.taken()).toEqual([4, 5, 6]);

  expect(await send({ OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${collector.url}/other` })).toMatchObject({
    sent: 4,
  });
  expect(collector.requests.at(-1).url).toBe("/other");

  const part = join(record, "sent-1.json");
  writeFileSync(part, '{"schema":2}');
  expect(await send()).toMatchObject({ exitCode: 2, error: { code: "export-record-newer" } });
  writeFileSync(part, '{"schema":1,"ids":["0');
  expect(await send()).toMatchObject({
    exitCode: 0,
    sent: 4,
    warnings: [expect.stringContaining("is damaged")],
  });
  expect(collector.requests.at(-1).uids).toEqual(collector.requests.at(-2).uids);
  expect(await send()).toMatchObject({ sent: 0, warnings: [] });
});

test("newer and odd events are sent, and a uid never changes", async () => {
  const newer = {
    meta: { schema: 2, ts: "2026-01-03T00:00:00Z", seq: 9 },
    seq: "own",
    huge: 1e21,
    text: "\ud800",
  };
  const deep = line(2, { deep: 0 }).replace('"deep":0', `"deep":${"[".repeat(20_000)}${"]".repeat(20_000)}`);
  const advisory = line(1, { kind: "gate", event: "checked", outcome: "fail", payload: { advisory: true } });
  const { collector, send } = await setUp(`${line(0)}${advisory}${deep}${JSON.stringify(newer)}\n`);
  expect(await send()).toMatchObject({ exitCode: 0, sent: 4, newer: 1 });
  expect(collector.requests[0].uids[0]).toMatchInlineSnapshot(`"6b9154e0165fede8a9e0f771f8e6d2eb"`);
  expect(collector.records[1].severityText).toBe("WARN");
  expect(attributesOf(collector.records[3])).toMatchObject({
    "vinaya.schema": { intValue: "2" },
    "vinaya.seq": { stringValue: "own" },
    "vinaya.meta.seq": { intValue: "9" },
    "vinaya.huge": { doubleValue: 1e21 },
    "vinaya.text": { stringValue: "\uFFFD" },
  });
});

test("batches are bounded, and two exports at once send nothing twice", async () => {
  const large = range(9000, 9010).map((seq) => line(seq, { text: "é".repeat(100_000) }));
  const { collector, send } = await setUp(lines(0, 9000) + large.join(""));
  await Promise.all([send(), send()]);
  expect(collector.taken()).toEqual(range(0, 9010));
  expect(collector.requests.filter(({ size, uids }) => size > 2 ** 20 || uids.length > 500)).toEqual([]);
  expect(await send()).toMatchObject({ sent: 0, sentBefore: 9010 });
});

test("an export gives way to one that goes on for long, and sends nothing itself", async () => {
  const { collector, send } = await setUp(lines(0, 2));
  const waiting = [];
  collector.answer = async () => void waiting.push(await send());
  expect(await send({ OTEL_EXPORTER_OTLP_TIMEOUT: "0" })).toMatchObject({ exitCode: 0, sent: 2 });
  expect(waiting).toMatchObject([{ exitCode: 3, error: { code: "export-busy" } }]);
  expect(collector.taken()).toEqual([0, 1]);
});

test("a collector that goes down midway gets the rest later, and a prune meanwhile spares it", async () => {
  const { repo, collector, send } = await setUp(lines(0, 700));
  collector.answer = () => (collector.requests.length > 1 ? collector.stop().then(() => "hang") : undefined);
  expect(await send()).toMatchObject({ exitCode: 3, sent: 500, unsent: 200 });
  await repo.vinaya("log", "prune", "--older-than", "2026-02-01");
  collector.answer = () => undefined;
  await collector.start();
  expect(await send()).toMatchObject({ exitCode: 0, sent: 200, sentBefore: 0 });
  expect(collector.taken()).toEqual(range(0, 700));
});

test("a collector that is down, hangs or refuses loses nothing, nor does a kill", async () => {
  const { repo, collector, send } = await setUp(lines(0, 1100));
  const brief = { OTEL_EXPORTER_OTLP_TIMEOUT: "400" };
  await collector.stop();
  expect(await send(brief)).toMatchObject({ exitCode: 3, unsent: 1100, error: { code: "otlp-unavailable" } });
  await collector.start();
  collector.answer = () => "hang";
  expect((await send(brief)).error.message).toContain("did not answer within 400 ms");

  for (const [answer, said] of [
    [{ status: 404 }, "answered 404"],
    [{ status: 429, headers: { "retry-after": "3600" } }, "a pause of 3600 s"],
    [{ status: 503, headers: { "retry-after": new Date(Date.now() + 864e5).toUTCString() } }, "a pause of"],
    [{ status: 202, body: "<!doctype html>Sign in" }, "a web page"],
  ]) {
    collector.requests.length = 0;
    collector.answer = () => answer;
    expect(await send()).toMatchObject({
      exitCode: 3,
      sent: 0,
      error: { message: expect.stringContaining(said as string) },
    });
    expect(collector.requests).toHaveLength(1);
  }

  for (const signal of ["SIGKILL", "SIGINT"] as const) {
    const running = repo.vinaya("log", "export", "--otlp");
    let requests = 0;
    collector.answer = () => (++requests === 2 && running.kill(signal) ? "hang" : undefined);
    expect((await running).exitCode).toBe(signal === "SIGINT" ? 130 : undefined);
  }
  collector.answer = () => undefined;
  expect(await send()).toMatchObject({ exitCode: 0, sent: 100, sentBefore: 1000 });
  expect(collector.taken()).toEqual(range(0, 1100));
});

test("passing faults are retried under the same uids, and a partial success never is", async () => {
  const { collector, send } = await setUp(lines(0, 3));
  const partial = { body: { partialSuccess: { rejectedLogRecords: "2", errorMessage: "too old" } } };
  const answers = [
    "drop",
    { status: 502 },
    { status: 504 },
    { status: 429, headers: { "retry-after": "1" } },
    partial,
  ];
  collector.answer = () => answers.shift();
  const result = await send({ OTEL_EXPORTER_OTLP_TIMEOUT: "0" });
  expect(result).toMatchObject({
    exitCode: 1,
    sent: 3,
    rejected: 2,
    all: expect.stringContaining("too old"),
  });
  expect(await send()).toMatchObject({ exitCode: 0, sent: 0 });
  expect(collector.requests.map(({ uids }) => uids)).toEqual(Array(5).fill(collector.requests[0].uids));
});

const refusing = (status, isBad) => (request) =>
  request.records.some((record) => isBad(Number(attributesOf(record)["vinaya.seq"].intValue)))
    ? { status, body: { message: "no thanks" } }
    : undefined;

test.each([400, 500])(
  "an event that always gets a %i blocks no other, and is named each time",
  async (status) => {
    const { collector, send } = await setUp(lines(0, 600));
    collector.answer = refusing(status, (seq) => seq === 7);
    await send();
    if (status === 500) expect(collector.requests).toHaveLength(1);
    const refusals = [
      { status, time: "2026-01-02T00:00:00.007Z", event: "session.started", message: "no thanks" },
    ];
    expect(await send()).toMatchObject({ exitCode: 1, unsent: 1, refusals });
    expect(collector.taken().sort((a, b) => a - b)).toEqual(range(0, 600).filter((seq) => seq !== 7));
    collector.answer = () => undefined;
    expect(await send()).toMatchObject({ exitCode: 0, sent: 1 });
  },
);

test("a run of refused events stops one export, and starves none behind it", async () => {
  const { collector, send } = await setUp(lines(0, 30));
  collector.answer = () => ({ status: 400 });
  expect(await send()).toMatchObject({ exitCode: 3, refused: 20, unsent: 30 });
  expect(await send()).toMatchObject({ exitCode: 3, refused: 20, unsent: 30 });
  collector.answer = refusing(400, (seq) => seq < 25);
  await send();
  expect(collector.taken()).toEqual(range(25, 30));
});

test("credentials reach neither the output, nor the disk, nor another origin", async () => {
  const { repo, collector, send } = await setUp(lines(0, 1));
  const other = await startCollector();
  const env = {
    OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${collector.url.replace("//", "//me:s3cret%401@")}/s3cret-path?key=s3cret2`,
    OTEL_EXPORTER_OTLP_HEADERS: "x-key=Token s3cret3",
  };
  const basic = btoa("me:s3cret@1");
  collector.answer = ({ url }) => ({
    status: 401,
    body: { message: `bad ${url} s3cret3 ${basic} s3cret@1` },
  });
  const denied = await send(env);
  expect(collector.requests[0].headers.authorization).toBe(`Basic ${basic}`);
  expect(denied.error.message).toBe(`${collector.url} answered 401 ("bad /***?key=*** *** *** ***").`);

  collector.answer = () => ({ status: 307, headers: { location: `${other.url}/v1/logs` } });
  const moved = await send(env);
  expect([moved.exitCode, other.requests]).toEqual([3, []]);
  collector.answer = ({ url }) =>
    url === "/new" ? undefined : { status: 308, headers: { location: "/new" } };
  const sent = await send(env);
  expect(sent.sent).toBe(1);
  expect(denied.all + moved.all + sent.all).not.toContain("s3cret");
  expect((await repo.run("grep", "-r", "s3cret", ".git")).exitCode).toBe(1);
});

test("a private authority and a client certificate are used", async () => {
  const keys = await emptyRepo();
  await keys.sh(
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1",
  );
  const [cert, key] = ["cert.pem", "key.pem"].map((file) => readFileSync(keys.path(file)));
  const { send } = await setUp(lines(0, 1), { cert, key, ca: cert, requestCert: true });
  expect(await send()).toMatchObject({
    exitCode: 3,
    error: { hint: expect.stringContaining("OTEL_EXPORTER_OTLP_CERTIFICATE") },
  });
  const env = {
    OTEL_EXPORTER_OTLP_CERTIFICATE: keys.path("cert.pem"),
    OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE: keys.path("cert.pem"),
  };
  expect((await send(env)).error.message).toBe("OTEL_EXPORTER_OTLP_CLIENT_KEY is not set.");
  expect(await send({ ...env, OTEL_EXPORTER_OTLP_LOGS_CLIENT_KEY: keys.path("key.pem") })).toMatchObject({
    sent: 1,
  });
});

test("a bad setting is named, without its value, and nothing is sent", async () => {
  const { repo, collector, send } = await setUp(lines(0, 1));
  expect(await send({ OTEL_EXPORTER_OTLP_ENDPOINT: "" })).toMatchObject({
    exitCode: 2,
    error: { code: "otlp-no-endpoint" },
  });
  expect((await send({ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" })).error.hint).toContain("http/json");
  expect((await repo.vinaya("log", "export")).exitCode).toBe(2);
  repo.write({ ".git/vinaya/otlp": "in the way" });
  expect(await send()).toMatchObject({ exitCode: 2, error: { code: "export-record-unwritable" } });
  expect(collector.requests).toEqual([]);

  for (const [suffix, value] of [
    ["ENDPOINT", "me:s3cret@127.0.0.1"],
    ["HEADERS", "Bearer s3cret"],
    ["HEADERS", "a=s3cret%0Ab"],
    ["TIMEOUT", "s3cret"],
    ["COMPRESSION", "s3cret"],
    ["CERTIFICATE", "/no/s3cret"],
  ]) {
    const name = `OTEL_EXPORTER_OTLP_LOGS_${suffix}`;
    const read = readCollector({ OTEL_EXPORTER_OTLP_ENDPOINT: "https://127.0.0.1", [name]: value });
    expect(read).toMatchObject({
      problem: { code: "otlp-bad-setting", message: expect.stringContaining(name) },
    });
    expect(JSON.stringify(read)).not.toContain("s3cret");
  }
});

test("any list of pairs is read back as it was encoded, and no text makes the reading throw", () => {
  const read = (env) => readCollector({ OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1", ...env });
  const text = fc.string({ unit: "grapheme", minLength: 1 });
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text)), fc.string({ unit: "binary" }), (pairs, noise) => {
      const list = pairs.map((pair) => pair.map(encodeURIComponent).join(" = ")).join(" , ");
      expect(read({ OTEL_RESOURCE_ATTRIBUTES: list })).toMatchObject({
        value: { resource: Object.fromEntries(pairs) },
      });
      expect(read({ OTEL_EXPORTER_OTLP_HEADERS: noise })).toHaveProperty("ok");
    }),
    { seed: 1 },
  );
});

test("prune keeps what is unsent, and its rewriting of a file causes no resend", async () => {
  const { repo, collector, send } = await setUp(lines(0, 4));
  collector.answer = refusing(400, (seq) => seq === 2);
  await send();
  expect((await repo.vinaya("log", "prune", "--older-than", "2026-02-01")).exitCode).toBe(0);
  expect(repo.read(LOG)).toBe(line(2));
  appendFileSync(repo.path(LOG), lines(3, 5));
  collector.answer = () => undefined;
  await send();
  expect(collector.taken()).toEqual([0, 1, 3, 4, 2]);
});
