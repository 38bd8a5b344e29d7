import type { Shard } from "../../gate/request.js";
import { detailsOf, shortened } from "../summary.js";
import { needsAttention, stateOf } from "../terminal.js";
import { type Case, counter } from "./cases.js";

/** GitLab takes 30 MB, and a character takes at most six bytes once it is escaped. */
const ROOM = 4_000_000;
const MOST_DETAIL = 200_000;
const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** One test case for each check. GitLab keeps only one of those that share a class and a name. */
export function junit(cases: readonly Case[], shard?: Shard): string {
  const suite = shard ? `vinaya.shard-${shard.index}` : "vinaya";
  const room = Math.min(MOST_DETAIL, Math.floor(ROOM / cases.length));
  const nth = counter();
  const entries = cases.map((one) => {
    const classname = legal(one.branch === undefined ? suite : `${suite}.${one.branch}`);
    const count = nth(`${classname}\0${legal(one.name)}`);
    const name = count > 1 ? `${one.name} (${count})` : one.name;
    return element("testcase", { classname, name, time: seconds([one]) }, contentOf(one, room));
  });
  const count = (tag: string): number => cases.filter((one) => tagOf(one) === tag).length;
  const sums = {
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
    time: seconds(cases),
  };
  const inner = element(
    "testsuite",
    { name: suite, ...sums, skipped: count("skipped") },
    ["", ...entries, ""].join("\n"),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", { name: "vinaya", ...sums }, `\n${inner}\n`)}`;
}

/** A check that failed and only warns has neither passed nor refused, which is nearest to skipped. */
function tagOf({ status, refuses }: Case): string | undefined {
  if (refuses) return status === "fail" ? "failure" : "error";
  return status === "pass" ? undefined : "skipped";
}

function contentOf(one: Case, room: number): string {
  const tag = tagOf(one);
  const details = needsAttention(one) ? escaped(shortened(detailsOf(one), room)) : "";
  const first = one.errors.find(({ severity }) => severity === "error");
  if (tag !== undefined && one.refuses) {
    return element(
      tag,
      { message: shortened(first?.message ?? stateOf(one), 300, "…"), type: one.status },
      details,
    );
  }
  const skipped = tag === undefined ? "" : element(tag, { message: one.skipReason ?? stateOf(one) });
  return skipped + (details && element("system-out", {}, details));
}

function element(tag: string, attributes: Record<string, string | number>, content = ""): string {
  const pairs = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${escaped(String(value)).replace(/["\t\n]/g, reference)}"`,
  );
  return `<${tag}${pairs.join("")}${content ? `>${content}</${tag}>` : "/>"}`;
}

/** On stdout the Actions runner would obey `::` and `##[`. */
function escaped(text: string): string {
  return legal(text).replace(/[&<>]|:(?=:)|(?<=##)\[/g, reference);
}

function legal(text: string): string {
  return text.replace(NOT_IN_XML, "\uFFFD");
}

function reference(char: string): string {
  return { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" }[char] ?? `&#${char.charCodeAt(0)};`;
}

function seconds(cases: readonly Case[]): string {
  return (cases.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000).toFixed(3);
}
