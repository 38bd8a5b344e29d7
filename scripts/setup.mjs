// Installs the development dependencies unless they are there, so that each npm script works in a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../", import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), "utf8"));

const installed = Object.entries(readJson("package.json").devDependencies).every(([name, version]) => {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(new URL(manifest, root)) && readJson(manifest).version === version;
});

if (!installed) {
  // `npm install --global <git URL>` hands its own settings to this script, so they are overruled here.
  const flags = "--ignore-scripts --include=dev --global=false --location=project --dry-run=false --no-audit";
  const { status } = spawnSync(`npm ci ${flags} --no-fund --loglevel=error --prefix .`, {
    cwd: fileURLToPath(root),
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  process.exit(status ?? 1);
}
