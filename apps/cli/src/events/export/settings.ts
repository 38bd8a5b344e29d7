// The standard OTEL_ variables. Any of them may hold a secret, so no message repeats a value.
import { validateHeaderName, validateHeaderValue } from "node:http";
import { createSecureContext } from "node:tls";
import { type Failure, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { HttpRequest } from "../../forge/http.js";
import type { Env } from "../../system/env.js";
import { errorCode, readNamedFile } from "../../system/files.js";

export interface Collector {
  /** Without its credentials. Only the origin may be shown: some services put a key in the path or the query. */
  url: URL;
  headers: Record<string, string>;
  timeoutMs: number;
  gzip: boolean;
  tls: HttpRequest["tls"];
  resource: Record<string, string>;
  /** To be blanked out of whatever the collector says. */
  secrets: string[];
}

interface Setting {
  name: string;
  value: string;
}

const DEFAULT_TIMEOUT_MS = 10_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const TLS_FILES = { ca: "CERTIFICATE", cert: "CLIENT_CERTIFICATE", key: "CLIENT_KEY" };
const OWN_HEADERS = ["content-type", "content-length", "content-encoding", "transfer-encoding"];

export function readCollector(env: Env): Outcome<Collector> {
  const url = endpointOf(setting(env, "ENDPOINT"));
  if (!url.ok) return url;
  const protocol = setting(env, "PROTOCOL");
  if (!/^(|http\/json|http\/protobuf)$/i.test(protocol.value)) {
    return bad(
      protocol,
      "names a protocol other than HTTP, and Vinaya does not speak gRPC",
      "Set OTEL_EXPORTER_OTLP_LOGS_PROTOCOL=http/json, and OTEL_EXPORTER_OTLP_LOGS_ENDPOINT to the collector's HTTP port, usually 4318, with the path /v1/logs.",
    );
  }
  const timeout = setting(env, "TIMEOUT");
  if (!/^\d*$/.test(timeout.value))
    return bad(timeout, "is not a whole number", "Give it milliseconds, such as 10000.");
  const compression = setting(env, "COMPRESSION");
  if (!/^(|none|gzip)$/i.test(compression.value))
    return bad(compression, "is unknown", "Set it to gzip or none.");
  const headers = headersOf(setting(env, "HEADERS"));
  if (!headers.ok) return headers;
  const resource = pairsOf(variable(env, "OTEL_RESOURCE_ATTRIBUTES"));
  if (!resource.ok) return resource;
  const tls = tlsOf(env, url.value);
  if (!tls.ok) return tls;

  const { username, password, pathname, searchParams } = url.value;
  const login = [username, password].map(decoded);
  if (username || password)
    headers.value.authorization ??= `Basic ${Buffer.from(login.join(":")).toString("base64")}`;
  Object.assign(url.value, { username: "", password: "", hash: "" });
  const service = variable(env, "OTEL_SERVICE_NAME").value;
  return ok({
    url: url.value,
    headers: headers.value,
    // Zero stands for no limit.
    timeoutMs: Math.min(Number(timeout.value || DEFAULT_TIMEOUT_MS) || Infinity, LONGEST_TIMER_MS),
    gzip: compression.value.toLowerCase() === "gzip",
    tls: tls.value,
    resource: {
      "service.name": "vinaya",
      ...Object.fromEntries(resource.value),
      ...(service && { "service.name": service }),
    },
    secrets: [
      ...Object.values(headers.value).flatMap((value) => [value, value.replace(/^\S+\s+/, "")]),
      ...login,
      ...searchParams.values(),
      ...pathname.split("/").filter((part) => part.length >= 8),
    ].filter(Boolean),
  });
}

function variable(env: Env, name: string): Setting {
  return { name, value: env[name]?.trim() ?? "" };
}

/** The variable for logs outranks the general one, and an empty one counts as unset. */
function setting(env: Env, suffix: string): Setting {
  const forLogs = variable(env, `OTEL_EXPORTER_OTLP_LOGS_${suffix}`);
  return forLogs.value ? forLogs : variable(env, `OTEL_EXPORTER_OTLP_${suffix}`);
}

function bad({ name }: Setting, fault: string, hint: string): Failure {
  return failure("otlp-bad-setting", `${name} ${fault}.`, hint);
}

function endpointOf(endpoint: Setting): Outcome<URL> {
  const hint =
    "Set OTEL_EXPORTER_OTLP_ENDPOINT to the collector's HTTP address, such as http://localhost:4318.";
  if (endpoint.value === "")
    return failure("otlp-no-endpoint", "No collector is named, so nothing was sent.", hint);
  if (!/^https?:\/\//i.test(endpoint.value) || !URL.canParse(endpoint.value))
    return bad(
      endpoint,
      "is not an http:// or https:// address",
      "Give it one such as http://localhost:4318.",
    );
  const url = new URL(endpoint.value);
  if (!endpoint.name.includes("_LOGS_")) url.pathname = `${url.pathname.replace(/\/$/, "")}/v1/logs`;
  return ok(url);
}

function pairsOf(list: Setting): Outcome<[string, string][]> {
  const pairs: [string, string][] = [];
  for (const [index, entry] of list.value.split(",").entries()) {
    if (entry.trim() === "") continue;
    const at = entry.indexOf("=");
    const key = entry.slice(0, Math.max(at, 0)).trim();
    if (key === "")
      return bad(
        list,
        `has no key=value as entry ${index + 1}`,
        "Write it as key=value,key=value, with %2C for a comma in a value.",
      );
    pairs.push([decoded(key), decoded(entry.slice(at + 1).trim())]);
  }
  return ok(pairs);
}

/** A `%` that starts no escape is itself, as in a token pasted without encoding. */
function decoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

function headersOf(list: Setting): Outcome<Record<string, string>> {
  const pairs = pairsOf(list);
  if (!pairs.ok) return pairs;
  for (const [index, [name, value]] of pairs.value.entries()) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      const hint = "Write it as name=value, without quotes or line breaks.";
      return bad(list, `has a character in header ${index + 1} that HTTP does not allow`, hint);
    }
  }
  const named = pairs.value.map(([name, value]) => [name.toLowerCase(), value] as const);
  return ok(Object.fromEntries(named.filter(([name]) => !OWN_HEADERS.includes(name))));
}

function tlsOf(env: Env, url: URL): Outcome<Collector["tls"]> {
  if (url.protocol !== "https:") return ok(undefined);
  const tls: Record<string, Buffer> = {};
  for (const [part, suffix] of Object.entries(TLS_FILES)) {
    const path = setting(env, suffix);
    if (path.value === "") continue;
    const hint = "Give it the path of a file in PEM format.";
    if (path.value.includes("-----BEGIN")) return bad(path, "holds a file's content", hint);
    const file = readNamedFile(path.value, path.name);
    if (!file.ok) return bad(path, "names a file that cannot be read", hint);
    if (!file.value.includes("-----BEGIN")) return bad(path, "names a file that is not in PEM format", hint);
    tls[part] = file.value;
  }
  const hint =
    "Set OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE and OTEL_EXPORTER_OTLP_CLIENT_KEY to a certificate and its unencrypted key.";
  if (!tls.cert !== !tls.key)
    return bad(setting(env, tls.key ? TLS_FILES.cert : TLS_FILES.key), "is not set", hint);
  try {
    createSecureContext(tls);
  } catch (error) {
    return bad(
      setting(env, TLS_FILES.key),
      `cannot be used with the client certificate (${errorCode(error)})`,
      hint,
    );
  }
  return ok(tls);
}
