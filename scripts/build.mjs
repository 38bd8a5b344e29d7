// Bundles the command and the check kit into dist/. With --types it also writes the kit's declarations.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleOptions } from "./bundle-options.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

const ENTRIES = {
  main: "apps/cli/src/main.ts",
  hook: "apps/cli/src/start/hook.ts",
  "side-hook": "apps/cli/src/start/side-hook.ts",
  agent: "apps/cli/src/start/agent.ts",
  worker: "apps/cli/src/start/worker.ts",
};
/** Each has a bundle of its own, which a run reads only if it uses the library. */
const LIBRARIES = Object.fromEntries(
  [
    ...["@octokit/rest", "commander", "execa", "fast-glob", "jsonc-parser", "micromatch", "yaml"],
    ...["@secretlint/core", "@secretlint/secretlint-rule-preset-recommend", "unbash"],
  ].map((id) => [id, `lib-${id.replace(/\W+/g, "")}`]),
);

/**
 * Parts of our own that few hook runs need. An `import()` of one of these files loads its bundle.
 * A part has its own copy of all that it imports, so it shares no module's state with its caller.
 */
const PARTS = {
  "part-guard": "apps/cli/src/gate/policy-guard.ts",
  "part-checks": "checks/registry.ts",
  "part-silenced": "apps/cli/src/agent/silenced.ts",
  "part-session": "apps/cli/src/session/gates/gate-work.ts",
  "part-session-commit": "apps/cli/src/session/gates/after-commit.ts",
  "part-privacy": "apps/cli/src/memory/privacy-port.ts",
  "part-session-tool": "apps/cli/src/agent/session/before.ts",
  "part-session-agent": "apps/cli/src/agent/session/moments.ts",
  "part-memory-gate": "apps/cli/src/memory/gate-work.ts",
  "part-records": "apps/cli/src/memory/named-records.ts",
  "part-receipts": "apps/cli/src/testing/gate-receipts.ts",
  "part-test-runs": "apps/cli/src/testing/context-files.ts",
  "part-escapes": "apps/cli/src/discipline/escapes.ts",
  "part-shards": "apps/cli/src/gate/shards.ts",
  "part-policy": "apps/cli/src/policy/from-files.ts",
  "part-github": "apps/cli/src/forge/github/client.ts",
  "part-gitlab": "apps/cli/src/forge/gitlab/client.ts",
  "part-mcp": "apps/cli/src/mcp/server.ts",
};
/** Built with the libraries, since it needs their aliases. */
const COMMITLINT = { "lib-commitlint": "checks/packs/conventional-commit/commitlint.ts" };

const PART_AT = new Map(
  Object.entries({ ...PARTS, ...COMMITLINT }).map(([name, file]) => [resolve(file), name]),
);
/** From what a bundle requires to the bundle that holds it. */
const SEPARATE = { ...LIBRARIES, ...Object.fromEntries([...PART_AT.values()].map((name) => [name, name])) };
const leaveSeparate = {
  name: "leave-separate",
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ path, kind, resolveDir }) => {
      if (Object.hasOwn(LIBRARIES, path)) return { path, external: true };
      const part = kind === "dynamic-import" && PART_AT.get(resolve(resolveDir, path.replace(/js$/, "ts")));
      return part ? { path: part, external: true } : undefined;
    }),
};

const shipped = {
  ...bundleOptions,
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
};
// The launcher compiles these itself, and calls the function.
const wrapped = {
  ...shipped,
  format: "cjs",
  write: false,
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  banner: { js: "(function (require, module, exports, __filename, __build) {" },
  footer: { js: "})" },
};
const results = await Promise.all([
  build({
    ...wrapped,
    entryPoints: { ...ENTRIES, ...PARTS },
    plugins: [leaveSeparate],
  }),
  build({
    ...wrapped,
    entryPoints: {
      ...Object.fromEntries(Object.entries(LIBRARIES).map(([id, name]) => [name, id])),
      ...COMMITLINT,
    },
    alias: {
      // Its main file hides its imports from a bundler.
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
      "@secretlint/profiler": "./scripts/no-profiler.mjs",
      "conventional-changelog-angular": "./scripts/commitlint/angular.mjs",
      "conventional-commits-parser": "./scripts/commitlint/parser.mjs",
      semver: "./scripts/commitlint/semver.mjs",
    },
  }),
  build({ ...shipped, entryPoints: ["apps/cli/src/check-kit.ts"], outfile: "dist/check.js" }),
]);

const buildId = createHash("sha256");
for (const { path, text } of results.flatMap(({ outputFiles = [] }) => outputFiles)) {
  // The launcher reads a bundle as Latin-1, which is quickest. Esbuild leaves regular expressions unescaped.
  const ascii = text.replace(
    /[\u0080-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  writeFileSync(path, ascii);
  buildId.update(ascii);
}

const launcher = await build({
  ...bundleOptions,
  metafile: true,
  entryPoints: ["apps/cli/src/launcher.ts"],
  outfile: "dist/vinaya.cjs",
  format: "cjs",
  banner: { js: "#!/usr/bin/env node" },
  define: {
    BUILD_ID: JSON.stringify(buildId.digest("hex").slice(0, 16)),
    SEPARATE: JSON.stringify(SEPARATE),
  },
});
// Every start compiles the launcher with no cache. The kit's index, for one, would bring micromatch along.
const stray = Object.keys(launcher.metafile.inputs).find((path) => path.includes("node_modules/"));
if (stray) throw new Error(`The launcher must import no library, and it reaches ${stray}.`);
copyFileSync("apps/cli/src/git/read-ahead.sh", "dist/read-ahead.sh");
for (const name of ["vinaya.cjs", "read-ahead.sh"]) chmodSync(`dist/${name}`, 0o755);

// The page of `vinaya report --html`, which is all that reads this file.
const page = await build({
  entryPoints: ["apps/report/src/main.ts", "apps/report/src/page.css"],
  ...{ bundle: true, minify: true, legalComments: "none", logLevel: "warning" },
  ...{ target: ["chrome111", "firefox128", "safari17.4"], outdir: "dist", write: false, metafile: true },
});
const [script, style] = [".js", ".css"].map(
  (end) => page.outputFiles.find(({ path }) => path.endsWith(end)).text,
);
writeFileSync("dist/report-page.json", JSON.stringify({ script, style, notices: noticesOf([page]) }));
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesOf([...results, page]));

if (process.argv.includes("--types")) {
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.kit.json", ...flags], {
    stdio: ["ignore", 2, 2],
  });
}

function noticesOf(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...packages]
    .sort()
    .map(notice)
    .join(`\n${"-".repeat(72)}\n\n`);
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8").trim() : ""}\n`;
}
