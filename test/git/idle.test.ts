import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { projectRoot, tempRepo } from "../support/repo.js";

test.each([
  ["new ObjectReader(git)", 'read("HEAD").then(({ id }) => id)'],
  ['new Conversation(git, ["cat-file", "--batch-check=%(objectname)"])', 'ask("HEAD\\n")'],
])("%s keeps a process alive for each answer, and no longer", async (reader, question) => {
  const repo = await tempRepo();
  const contents = `
    import { Conversation } from "./conversation.js";
    import { ObjectReader } from "./objects.js";
    import { Git } from "./run.js";
    const git = new Git(".", process.env);
    const neverClosed = ${reader};
    for (const _ of [1, 2, 3]) console.log(String(await neverClosed.${question}).trim());`;
  const outfile = repo.path("../ask.mjs");
  const stdin = { contents, resolveDir: join(projectRoot, "apps/cli/src/git") };
  const banner = { js: 'import { createRequire } from "node:module"; const require = createRequire("/");' };
  buildSync({ stdin, outfile, banner, bundle: true, platform: "node", format: "esm" });
  const head = await repo.git("rev-parse", "HEAD");
  const { exitCode, all } = await repo.run(process.execPath, outfile, { timeout: 60_000 });
  expect([exitCode, all]).toEqual([0, [head, head, head].join("\n")]);
});
