import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** With these the browser itself calls nobody. */
const FLAGS = [
  ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  ...["--no-first-run", "--disable-quic", "--disable-gpu"],
];

export const NO_BROWSER = "There is no chromium on PATH. Install it, or set CHROMIUM to its path.";

export const browserPath =
  process.env.CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name))).find(
    isProgram,
  );

export function startBrowser() {
  return chromium.launch({ executablePath: browserPath, args: FLAGS });
}

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
