import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { expectQuietPass, expectRefusal, RINGS, SAVED_AS } from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";
import { places } from "./support.js";

const NAME = "doc-claims";
const RETRY = "export const MAX_ATTEMPTS = 4;\n";
const FALSE = "VINAYA:CLAIM: src/retry.ts contains:nothing";

test("a claim fails once its file changes, however the doc was saved", async () => {
  const doc = "# Retries\n<!-- VINAYA:CLAIM: src/retry.ts contains:MAX_ATTEMPTS = 4 -->\nFour tries.\n";
  const docs = Object.values(SAVED_AS).map((save, at) => [`docs/${at}.md`, save(doc)]);
  const hash = createHash("sha256").update(RETRY).digest("hex");
  const files = {
    ...Object.fromEntries(docs),
    "src/retry.ts": RETRY,
    "src/use.ts": `/**\n * aeg:claim: src/retry.ts sha256:${hash}\n */\n  // AEG:CLAIM: src/retry.ts absent: = 5\n`,
  };
  const repo = await tempRepo({ files });
  expectQuietPass(await RINGS.push(repo, NAME));

  await repo.commit({ "src/retry.ts": RETRY.replace("4", "5") });
  repo.write({ "src/retry.ts": RETRY });
  const refused = await RINGS.push(repo, NAME);
  expectRefusal(refused, ...Array(6).fill("claim-false"));
  expect(places(refused).map(([place]) => place)).toEqual([
    ...["docs/0.md:2", "docs/1.md:2", "docs/2.md:2", "docs/3.md:5"],
    ...["src/use.ts:2", "src/use.ts:4"],
  ]);
  expect((await RINGS.ci(repo, NAME)).errors).toEqual(refused.errors);
  expectQuietPass(await repo.check(NAME, "--worktree"));
});

test("what counts as a marker, and what is wrong with one", async () => {
  const cases = {
    "a.md": [
      `\`\`\`\n<!-- ${FALSE} -->\n\`\`\`\n\n    <!-- ${FALSE} -->\n\nUse \`<!-- ${FALSE} -->\`.\n${FALSE}`,
    ],
    "b.ts": [`const page = \`\n// ${FALSE}\n\`;\nconst line = "// ${FALSE}";\n// Write // ${FALSE}\n`],
    "c.txt": [`<!-- ${FALSE} -->`],
    "d.md": ["<!-- VINAYA:CLAIM: src/retry.ts contians:MAX -->", "claim-invalid"],
    "e.md": ["<!-- VINAYA:CLAIM: e.md contains:only here -->", "claim-false"],
    "f.ts": ["/* VINAYA:CLAIM: f.ts absent:only here */"],
    "g.md": ["- <!-- VINAYA:CLAIM: src/gone.ts absent:x -->", "claim-no-file"],
    "h.md": ["<!-- VINAYA:CLAIM: ../origin.git/HEAD contains:ref -->", "claim-outside"],
    "i.md": [`Four tries. <!-- ${FALSE} -->`, "claim-not-read"],
    "j.md": [`<!-- ${FALSE}\n-->`, "claim-not-read"],
    "k.js": [`run(); // ${FALSE}`, "claim-not-read"],
    "l.js": [`/** ${FALSE} */`, "claim-false"],
    "node_modules/m/README.md": [`<!-- ${FALSE} -->`],
    "vendor/n.md": [`<!-- ${FALSE} -->`],
  };
  const files = Object.fromEntries(Object.entries(cases).map(([file, [text]]) => [file, text]));
  const repo = await tempRepo({
    config: { defaults: { exclude: ["vendor/"] } },
    files: { ...files, "src/retry.ts": RETRY, "huge.md": `<!-- ${FALSE} -->\n${"x".repeat(2 ** 20)}` },
  });
  expect(places(await RINGS.push(repo, NAME))).toEqual([
    ["huge.md:undefined", "markdown-unreadable"],
    ...Object.entries(cases).flatMap(([file, [, code]]) => (code ? [[`${file}:1`, code]] : [])),
  ]);
});
