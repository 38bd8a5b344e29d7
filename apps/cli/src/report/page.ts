import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ownCommand } from "../system/self.js";
import type { Report } from "./types.js";

/** What the build makes of `apps/report/`. */
interface Assets {
  script: string;
  style: string;
  notices: string;
}

/**
 * One file that needs no other. The report goes in as data, from which the script draws the page.
 * `filters` are the flags that narrowed the events, which a reader of the file would not know of.
 */
export function renderPage(report: Report, filters: readonly string[] = []): string {
  const file = join(dirname(ownCommand()), "report-page.json");
  const { script, style, notices }: Assets = JSON.parse(readFileSync(file, "utf8"));
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    // For the blank icon, without which a browser asks the server for one.
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Vinaya report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This page draws the report with JavaScript. To read it as text, run: vinaya report</noscript>
<script type="application/json" id="report">${inertJson({ report, filters })}</script>
<script>${script}</script>
<!-- The script above includes:

${notices}-->
</body>
</html>`;
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

/** With no `<`, nothing in it can end its element or open a comment. As ASCII it survives any re-encoding. */
function inertJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -;=-~]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
