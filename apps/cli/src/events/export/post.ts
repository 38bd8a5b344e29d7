// One request to the collector, with the retries that OTLP allows.

import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type Fields, fieldsOf } from "../../../../../checks/formats/json.js";
import type { Problem } from "../../../../../checks/kit/index.js";
import { type Reply, send } from "../../forge/http.js";
import { now } from "../../system/clock.js";
import { errorCode } from "../../system/files.js";
import { onAbort } from "../../system/interrupt.js";
import { plain } from "../../system/plain.js";
import { VERSION } from "../../system/self.js";
import { textOf } from "../event.js";
import type { Collector } from "./settings.js";

type Answer =
  /** `rejected` of the records were dropped for good, and OTLP does not say which. */
  | { kind: "taken"; rejected: number; said: string }
  /** The fault may lie in one of the records. */
  | { kind: "refused"; status: number; said: string }
  | { kind: "stopped"; problem: Problem };

const PAUSES_MS = [250, 500, 1000, 2000];
const PASSING_STATUSES = [429, 502, 503, 504];
const CONTENT_STATUSES = [400, 413, 422, 500];
const MOST_REDIRECTS = 5;
const MOST_REPLY_BYTES = 2 ** 20;
export const GO_ON = "Nothing is lost: run the export again, and it goes on from here.";
export const INTERRUPTED: Problem = {
  code: "export-interrupted",
  message: "The export was interrupted.",
  hint: GO_ON,
};

/** The collector's time limit covers all attempts together. */
export async function post(collector: Collector, text: string, interrupt: AbortSignal): Promise<Answer> {
  const { timeoutMs, url } = collector;
  const body = collector.gzip ? gzipSync(text) : Buffer.from(text);
  const deadline = now() + timeoutMs;
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const timer = setTimeout(abort, timeoutMs);
  const stopListening = onAbort(interrupt, abort);
  const unavailable = (cause: string, hint = GO_ON): Answer =>
    stopped("otlp-unavailable", `${url.origin} ${cause}.`, hint);
  try {
    for (let attempt = 0; ; attempt++) {
      let cause: string;
      let askedMs = 0;
      try {
        const reply = await exchange(collector, body, limit.signal);
        if (!PASSING_STATUSES.includes(reply.status)) return answerOf(collector, reply, await reply.text());
        askedMs = retryAfter(reply);
        cause = `answered ${reply.status}${askedMs > 0 ? `, and asked for a pause of ${Math.ceil(askedMs / 1000)} s` : ""}`;
      } catch (error) {
        if (interrupt.aborted) return { kind: "stopped", problem: INTERRUPTED };
        if (limit.signal.aborted)
          return unavailable(
            `did not answer within ${timeoutMs} ms`,
            `${GO_ON} OTEL_EXPORTER_OTLP_TIMEOUT sets the limit.`,
          );
        const code = errorCode(error) ?? "";
        cause = `could not be reached${code && ` (${code})`}`;
        if (/CERT|SSL|TLS|SIGNATURE|EPROTO/.test(code))
          return unavailable(
            cause,
            "Check that the port speaks TLS. OTEL_EXPORTER_OTLP_CERTIFICATE names a private authority's certificate, and OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE your own.",
          );
        if (code.startsWith("HPE_"))
          return unavailable(
            "does not speak HTTP/1.1",
            "Name the collector's HTTP port, usually 4318, and not its gRPC port.",
          );
      }
      const pauseMs = Math.max(askedMs, (PAUSES_MS[attempt] ?? Infinity) * (0.5 + Math.random() / 2));
      if (now() + pauseMs >= deadline) return unavailable(cause);
      // The next attempt meets the aborted signal.
      await sleep(pauseMs, undefined, { signal: limit.signal }).catch(() => {});
    }
  } finally {
    clearTimeout(timer);
    stopListening();
  }
}

function stopped(code: string, message: string, hint: string): Answer {
  return { kind: "stopped", problem: { code, message, hint } };
}

/** Events and credentials go to the origin that the user named, and to no other. */
async function exchange(
  { url, gzip, tls, ...collector }: Collector,
  body: Buffer,
  signal: AbortSignal,
): Promise<Reply> {
  const headers = {
    "user-agent": `vinaya/${VERSION}`,
    ...collector.headers,
    "content-type": "application/json",
    ...(gzip && { "content-encoding": "gzip" }),
  };
  for (let [address, hops] = [url, 0]; ; hops++) {
    signal.throwIfAborted();
    const reply = await send(
      address,
      { method: "POST", headers, body, tls, mostReplyBytes: MOST_REPLY_BYTES },
      signal,
    );
    const location = [307, 308].includes(reply.status) ? reply.headers.get("location") : undefined;
    if (location === undefined || hops === MOST_REDIRECTS || !URL.canParse(location, address.href))
      return reply;
    address = new URL(location, address);
    if (address.origin !== url.origin) return reply;
  }
}

/** Seconds or a date. The date is on the collector's clock, which this machine's may not match. */
function retryAfter({ headers }: Reply): number {
  const value = headers.get("retry-after") ?? "";
  if (/^\d+$/.test(value)) return Number(value) * 1000;
  return Date.parse(value) - (Date.parse(headers.get("date") ?? "") || Date.now()) || 0;
}

function answerOf({ url, secrets }: Collector, { ok, status, headers }: Reply, text: string): Answer {
  const json = jsonOf(text);
  const refuse = (what: string, cure: string): Answer =>
    stopped("otlp-refused", `${url.origin} answered ${what}.`, `${cure} ${GO_ON}`);
  const checkAddress =
    "Check the address: /v1/logs is added to OTEL_EXPORTER_OTLP_ENDPOINT, and not to OTEL_EXPORTER_OTLP_LOGS_ENDPOINT.";
  const isPage = /^\s*</.test(text);
  if (ok) {
    // A sign-in page or a web server's catch-all answers 200 too.
    if (isPage) return refuse("with a web page, which no collector does", checkAddress);
    const partial = fieldsOf(json.partialSuccess ?? json.partial_success);
    const rejected = Math.floor(Number(partial.rejectedLogRecords ?? partial.rejected_log_records));
    const said = quotable(textOf(partial.errorMessage ?? partial.error_message) ?? "", secrets);
    return { kind: "taken", rejected: Math.max(rejected || 0, 0), said };
  }
  const isText = !isPage && headers.get("content-type")?.startsWith("text/plain");
  const said = quotable(textOf(json.message) ?? textOf(json.error) ?? (isText ? text : ""), secrets);
  if (CONTENT_STATUSES.includes(status)) return { kind: "refused", status, said };
  if (status < 400)
    return refuse(
      `${status}, a redirect that is not followed`,
      "Set the endpoint to the collector's final address.",
    );
  const what = statusText({ status, said });
  if ([401, 403, 407].includes(status))
    return refuse(what, "Check the credentials in OTEL_EXPORTER_OTLP_HEADERS.");
  if (status === 415)
    return refuse(
      what,
      "Vinaya sends JSON: export to an OpenTelemetry Collector, which can pass it on as protobuf.",
    );
  return refuse(what, checkAddress);
}

export function statusText({ status, said }: { status: number; said: string }): string {
  return said === "" ? String(status) : `${status} ("${said}")`;
}

function jsonOf(text: string): Fields {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A collector's complaint often repeats the credential that it did not like. */
function quotable(said: string, secrets: readonly string[]): string {
  const forms = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    JSON.stringify(secret).slice(1, -1),
  ]);
  const hidden = forms
    .sort((a, b) => b.length - a.length)
    .reduce((rest, form) => rest.replaceAll(form, "***"), plain(said));
  return hidden.replace(/\s+/g, " ").trim().slice(0, 300);
}
