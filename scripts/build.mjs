// Bundles the command and the check kit into dist/. With --types it also writes the kit's declarations.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleOptions } from "./bundle-options.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

const shipped = {
  ...bundleOptions,
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
};
const bundles = await Promise.all([
  build({
    ...shipped,
    entryPoints: ["apps/cli/src/main.ts"],
    outfile: "dist/main.cjs",
    format: "cjs",
    // The launcher compiles this file itself, and calls the function.
    banner: { js: "(function (require, __filename, __build) {" },
    footer: { js: "})" },
  }),
  build({ ...shipped, entryPoints: ["apps/cli/src/check-kit.ts"], outfile: "dist/check.js" }),
]);

// The launcher reads the bundle as Latin-1, which is quickest. Esbuild leaves regular expressions unescaped.
const main = readFileSync("dist/main.cjs", "utf8").replace(
  /[\u0080-\uffff]/g,
  (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
writeFileSync("dist/main.cjs", main);

await build({
  ...bundleOptions,
  entryPoints: ["apps/cli/src/launcher.ts"],
  outfile: "dist/vinaya.cjs",
  format: "cjs",
  banner: { js: "#!/usr/bin/env node" },
  define: { BUILD_ID: JSON.stringify(createHash("sha256").update(main).digest("hex").slice(0, 16)) },
});
chmodSync("dist/vinaya.cjs", 0o755);

const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
writeFileSync(
  "dist/THIRD-PARTY-NOTICES.txt",
  [...packages]
    .sort()
    .map(notice)
    .join(`\n${"-".repeat(72)}\n\n`),
);

if (process.argv.includes("--types")) {
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.kit.json", ...flags], {
    stdio: ["ignore", 2, 2],
  });
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8").trim() : ""}\n`;
}
