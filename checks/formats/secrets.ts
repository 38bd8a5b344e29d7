// Finds credentials in a text with secretlint's recommended rules.
import type { rules as presetRules } from "@secretlint/secretlint-rule-preset-recommend";
import { lineFinder } from "./lines.js";
import { privateKeys } from "./private-keys.js";

export interface Secret {
  /** secretlint's name for what it found, such as `GITHUB_TOKEN`. */
  rule: string;
  /** The same in words, such as `GitHub Token`. */
  kind: string;
  line: number;
  lastLine: number;
  /** Whether the match holds this text. The match itself never leaves this file, so nothing can print it. */
  holds(text: string): boolean;
  /** Equal for equal matches. A weak password can be guessed from it, so it is for comparing only. */
  digest: string;
}

/** Does one piece of blocking work, and may throw to cut it short. */
export type Step = <T>(work: () => T) => T;

type Rule = (typeof presetRules)[number];
type Report = Parameters<Parameters<Rule["create"]>[0]["report"]>[0];

const PRIVATE_KEY = "PrivateKey";

interface Match {
  rule: string;
  kind: string;
  value: string;
  start: number;
  end: number;
}

/**
 * `path` decides which rules for special files apply, such as the one for `.npmrc`. No file is opened, and
 * nothing waits on a timer. The text must have no BOM.
 */
export async function findSecrets(
  text: string,
  path = "text",
  step: Step = (work) => work(),
): Promise<Secret[]> {
  const [{ lintSource }, { rules }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  const matches: Match[] = [];
  // The one rule that is no scanner lets a `secretlint-disable` comment hide what follows it.
  const scanners = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));
  await lintSource({
    // Told of the ending .p12, a rule would read that file from the disk.
    source: {
      content: text,
      filePath: path,
      ext: path.endsWith(".json") ? ".json" : "",
      contentType: "text",
    },
    options: {
      noPhysicFilePath: true,
      maskSecrets: true,
      config: {
        rules: scanners.map((rule) => ({
          id: rule.meta.id,
          rule: reportingTo(rule, step, (report) => matches.push(matchOf(report, rule, text))),
          options: { enableIDScanRule: true },
        })),
      },
    },
  });
  const known = new Set(matches.filter(({ rule }) => rule === PRIVATE_KEY).map(({ start }) => start));
  for (const { start, value } of step(() => privateKeys(text)).filter((key) => !known.has(key.start)))
    matches.push({ rule: PRIVATE_KEY, kind: "private key", value, start, end: start + value.length });
  if (matches.length === 0) return [];

  const { createHash } = await import("node:crypto");
  const lineOf = lineFinder(text);
  return narrowest(matches).map(({ rule, kind, value, start, end }) => ({
    rule,
    kind,
    line: lineOf(start),
    lastLine: lineOf(end - 1),
    holds: (part) => value.includes(part),
    digest: createHash("sha256").update(value.replace(/\s/g, "")).digest("hex"),
  }));
}

/** secretlint compares every report with every other, so the reports are taken before they reach it. */
function reportingTo(rule: Rule, step: Step, report: (found: Report) => void): Rule {
  return {
    ...rule,
    create(context, options) {
      const { file } = rule.create({ ...context, report }, options);
      return { file: (source) => step(() => file?.(source)) };
    },
  };
}

function matchOf(
  { message: { messageId, data }, range: [start, end] }: Report,
  rule: Rule,
  text: string,
): Match {
  const { KEY, TOKEN, ID, URI, URL, CREDENTIAL }: Record<string, string | undefined> = Object(data);
  const value = KEY ?? TOKEN ?? ID ?? URI ?? URL ?? CREDENTIAL ?? text.slice(start, end);
  // Some rules start the range at the name before the value, and give it only the value's length.
  const valueEnd = text.indexOf(value, start) + value.length;
  // Worded from no data, so that it cannot hold a part of the match.
  const wording = String(rule.messages[messageId]?.en({}) ?? messageId);
  const kind = wording.replace(/^found |\(undefined\)|: undefined$/g, "");
  return { rule: messageId, kind, value, start, end: Math.max(end, valueEnd) };
}

/** A service account's file is matched whole by one rule, and its key by another, which gives the better place. */
function narrowest(matches: Match[]): Match[] {
  const hasKey = matches.some(({ rule }) => rule === PRIVATE_KEY);
  return matches.filter(({ rule }) => !hasKey || rule !== "PrivateKeyJSON").sort((a, b) => a.start - b.start);
}
