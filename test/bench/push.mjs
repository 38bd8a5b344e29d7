// The installed pre-push hook, with a forge on loopback.
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { emptyResultCache } from "./hooks.mjs";
import { env, sandbox, sh, sourcePath, write } from "./repos.mjs";

/** In a thread of its own, since the main one is blocked while it times a run. */
export async function startForge() {
  const requests = new Int32Array(new SharedArrayBuffer(4));
  const thread = new Worker(new URL("./forge-thread.mjs", import.meta.url), { workerData: requests });
  const [url] = await once(thread, "message");
  return {
    url,
    takeCount: () => Atomics.exchange(requests, 0, 0),
    /** The numbers of requests that pushes have made. */
    counts: new Set(),
    stop: () => thread.terminate(),
  };
}

/** Makes a package of each 500 source files, and has every fifth file read a fixture beside it. */
export function workspaceFiles(count) {
  const files = { "package.json": '{ "workspaces": ["src/*"] }\n' };
  for (let n = 0; n < count; n += 5) {
    files[`src/p${Math.floor(n / 500)}/package.json`] = "{}\n";
    files[`${dirname(sourcePath(n))}/fixture.txt`] = "";
    files[sourcePath(n)] = `export const v${n} = readFileSync(new URL("./fixture.txt", import.meta.url));\n`;
  }
  return files;
}

/** A contestant that pushes a new commit each time, of 20 files out of 5,000. */
export function pushes(cwd, forge, { name = "vinaya", cold = false, gh = false, silent = false } = {}) {
  const edited = [...Array(20).keys()].map((n) => sourcePath(n * 250));
  write(sandbox, { "gh/gh": "#!/bin/sh\necho dummy\n" });
  sh(sandbox, "chmod +x gh/gh");
  return {
    name,
    command: [".git/hooks/pre-push", "origin", "origin"],
    cwd,
    env: {
      ...env,
      PATH: `${join(sandbox, "gh")}${delimiter}${env.PATH}`,
      GITHUB_API_URL: silent ? `${forge.url}/silent` : forge.url,
      VINAYA_REPO: "acme/shop",
      ...(!gh && { GH_TOKEN: "dummy" }),
    },
    before() {
      for (const path of edited) appendFileSync(join(cwd, path), "export {};\n");
      const commit = sh(cwd, "git commit -qnam Edit && git rev-parse HEAD").trim();
      if (cold) emptyResultCache(cwd);
      forge.takeCount();
      return `refs/heads/work ${commit} refs/heads/work ${"0".repeat(40)}\n`;
    },
    verify(output) {
      forge.counts.add(forge.takeCount());
      const expected = silent
        ? /waits no longer[\s\S]*ok; 1 warned, \d+ passed \(/
        : /^vinaya: ok; \d+ passed \(/;
      if (!expected.test(output)) throw new Error(`Expected ${expected} from ${name}:\n${output}`);
    },
  };
}
