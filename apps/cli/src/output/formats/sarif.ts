import { gzipSync } from "node:zlib";
import { builtinChecks } from "../../../../../checks/registry.js";
import { RUNNER_CODES } from "../../gate/codes.js";
import { VERSION } from "../../system/self.js";
import { jsonText } from "../print.js";
import { shortened } from "../summary.js";
import { stateOf } from "../terminal.js";
import type { Alert } from "./alerts.js";
import { type Case, couldNotJudge } from "./cases.js";

// GitHub rejects a whole upload that is past one of these.
const MOST_RESULTS = 25_000;
const MOST_GZIPPED_BYTES = 10_000_000;
const MOST_DESCRIPTION = 1024;

export function sarif(alerts: readonly Alert[], cases: readonly Case[]): string {
  for (let most = Math.min(alerts.length, MOST_RESULTS); ; most = Math.floor(most / 2)) {
    const text = jsonText(log(alerts.slice(0, most), alerts.length - most, cases));
    const fits = Buffer.byteLength(text) < MOST_GZIPPED_BYTES || gzipSync(text).length < MOST_GZIPPED_BYTES;
    if (fits || most === 0) return text;
  }
}

function log(alerts: readonly Alert[], leftOut: number, cases: readonly Case[]): object {
  const firsts = new Map<string, { alert: Alert; index: number }>();
  for (const alert of alerts)
    if (!firsts.has(alert.rule)) firsts.set(alert.rule, { alert, index: firsts.size });
  const unjudged = cases.filter(couldNotJudge);
  const notices = [
    ...unjudged.map((one) => notice(one.refuses ? "error" : "warning", `${one.name} ${stateOf(one)}.`)),
    ...(leftOut > 0
      ? [notice("warning", `${leftOut} more findings were left out, to stay within GitHub's limits.`)]
      : []),
  ];
  const run = {
    tool: {
      driver: {
        name: "Vinaya",
        version: VERSION,
        rules: [...firsts.values()].map(({ alert }) => rule(alert)),
      },
    },
    invocations: [
      { executionSuccessful: !unjudged.some(({ refuses }) => refuses), toolExecutionNotifications: notices },
    ],
    results: alerts.map((alert) => result(alert, firsts.get(alert.rule)?.index)),
  };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}

function rule({ of, code = "", rule: id }: Alert): object {
  const definition = builtinChecks.find(({ name, codes }) => name === of.name && Object.hasOwn(codes, code));
  const help =
    definition?.codes[code] ?? (Object.hasOwn(RUNNER_CODES, code) ? RUNNER_CODES[code] : undefined);
  const brief = (text: string): object => ({ text: shortened(text, MOST_DESCRIPTION, "…") });
  if (definition === undefined || help === undefined) {
    const about = brief(help ? `${of.name}: ${help.meaning}` : `A finding of ${id}.`);
    const text = help?.cure ?? "Each finding says how to fix it.";
    return { id, shortDescription: about, fullDescription: about, help: { text } };
  }
  const text = `${help.cure}\n\n${definition.why}`;
  return {
    id,
    shortDescription: brief(help.meaning),
    fullDescription: brief(`${definition.summary} ${definition.why}`),
    help: { text, markdown: `${text}\n\n${definition.details}` },
  };
}

function result({ rule, refuses, text, path, line, column, fingerprint }: Alert, ruleIndex?: number): object {
  const uri = path.split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: column };
  return {
    ruleId: rule,
    ruleIndex,
    ...notice(refuses ? "error" : "warning", text),
    locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } }],
    partialFingerprints: { primaryLocationLineHash: fingerprint },
  };
}

/** Even in a plain message, `{0}` is a placeholder and `[a](b)` a link. */
function notice(level: "error" | "warning", text: string): object {
  return { level, message: { text: text.replace(/\{\d+\}/g, "{$&}").replaceAll("](", "] (") } };
}
