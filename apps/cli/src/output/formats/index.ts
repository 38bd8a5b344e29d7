import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "../../../../../checks/kit/index.js";
import type { Shard } from "../../gate/request.js";
import type { GateReport } from "../../gate/results.js";
import { CONFIG_FILES } from "../../policy/layers.js";
import type { Env } from "../../system/env.js";
import { forReaders, withoutTokens } from "../hidden.js";
import { jsonText, problemJson } from "../print.js";
import { reportJson } from "../report.js";
import { alertsOf } from "./alerts.js";
import { casesOf } from "./cases.js";
import { codeQuality } from "./code-quality.js";
import { junit } from "./junit.js";
import type { Format } from "./names.js";
import { sarif } from "./sarif.js";
import { shardJson } from "./shard.js";

interface Setting {
  env: Env;
  root: string;
  shard?: Shard;
}

/** The content of a report's file. */
export function renderAs(
  format: Format,
  verdict: Outcome<GateReport>,
  { env, root, shard }: Setting,
): string {
  if (format === "json") {
    const whole = verdict.ok ? reportJson(verdict.value) : { error: problemJson(verdict.problem) };
    return jsonText({ schema: 1, data: withoutTokens(shard ? shardJson(verdict, shard) : whole, env) });
  }
  const cases = casesOf(forReaders(verdict, env));
  if (format === "junit") return junit(cases, shard);
  const anchor = [...CONFIG_FILES, "package.json", "README.md"].find((file) => existsSync(join(root, file)));
  const alerts = alertsOf(cases, { root, anchor: anchor ?? "vinaya.config.yaml" });
  return format === "sarif" ? sarif(alerts, cases) : codeQuality(alerts);
}
