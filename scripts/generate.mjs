// Rewrites the JSON Schemas, the check catalogue, the page of commands and the tables of config keys.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { bundleOptions } from "./bundle-options.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const folder = mkdtempSync(join(tmpdir(), "vinaya-generate-"));
try {
  const outfile = join(folder, "generated.mjs");
  await build({ ...bundleOptions, entryPoints: ["scripts/generated.ts"], outfile });
  const { generatedFiles } = await import(pathToFileURL(outfile).href);
  for (const [path, content] of Object.entries(generatedFiles())) writeFileSync(path, content);
} finally {
  rmSync(folder, { recursive: true });
}
