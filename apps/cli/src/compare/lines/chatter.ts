// Lines in which a tool speaks of its own run: passing tests, progress, timings and totals.

const PASSED =
  /^(?:[✓✔√↓○▶] |ok \S|PASS(?:ED)?(?: |$)|--- (?:PASS|SKIP)|=== RUN|# Subtest: )|\.\.\. ok$|^[^\s:]+::\S+ (?:PASSED|SKIPPED)\b/;
const PROGRESS = /^(?:\S+ )?[.FEsxX]+ \[ ?\d+%\]$|^[.FEsx]*\.[.FEsx]*$/;
const BOOKKEEPING =
  /^(?:[#ℹ] (?:tests|suites|pass|fail|cancelled|skipped|todo) \d+$|(?:[#ℹ] )?duration_ms\b|(?:Start at|Duration|Time:) \d|type: '(?:test|suite)'$|cache (?:hit|miss|bypass), |Errors Files$|Found \d+ errors? in |\[warn\] Code style issues found in )/;
const TOTALS_WORDS = new Set(
  [
    "problem error warning issue violation failure failed failing passed passing skipped pending todo total",
    "deselected xfailed xpassed test suite file source snapshot item task successful cached",
    "found checked collected ran in and of with the no potentially fixable fix fixes option applied",
    "hidden can be enabled unsafe would reformatted already formatted left unchanged",
    "m s second",
  ].flatMap((words) => words.split(" ")),
);
const FAULTS =
  /(?<![\w.:])(\d{1,9}) (?:problem|error|warning|issue|violation|fail)|(?:^[#ℹ] fail|errors:|failures:) (\d{1,9})\b/gi;
const WITHHELD = /^Diagnostics not shown: \d|too many errors emitted/;

export function reportsPass(text: string): boolean {
  return PASSED.test(text);
}

export function isChatter(text: string): boolean {
  if (!/\p{L}/u.test(text) || reportsPass(text)) return true;
  return (text.length < 500 && PROGRESS.test(text)) || BOOKKEEPING.test(text) || isTotals(text);
}

/** A count, among words that say nothing about any one fault. */
export function isTotals(text: string): boolean {
  if (!/(?<![\w:])\d+ \p{L}|Tests \d+ \W/u.test(text)) return false;
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.every((word) => TOTALS_WORDS.has(word) || TOTALS_WORDS.has(word.replace(/s$/, "")));
}

/** How many faults the line counts. */
export function faultsCounted(text: string): number {
  if (reportsPass(text) || text.includes("fixable")) return 0;
  return [...text.matchAll(FAULTS)].reduce((sum, [, before, after]) => sum + Number(before ?? after), 0);
}

/** Some tools stop listing after so many faults, and say so. */
export function admitsMore(text: string): boolean {
  return WITHHELD.test(text);
}
