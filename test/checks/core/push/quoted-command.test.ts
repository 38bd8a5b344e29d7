import { expect, test } from "vitest";
import { expectQuietPass, expectWarnings, RINGS, SAVED_AS } from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";
import { places } from "./support.js";

const NAME = "quoted-command";
const start = (path = "ci.yml") => `<!-- VINAYA:QUOTES-FILE:START:${path} -->`;
const END = "<!-- VINAYA:QUOTES-FILE:END -->";
const WORKFLOW = "steps:\n  - run: npm test\n";

test("a quotation in any form warns once its source changes", async () => {
  const docs = {
    "a.md": `Run ${start()}\`npm test\`${END}, not \`npm run unmarked\`.`,
    "b.md": SAVED_AS["a BOM and CRLF"](`${start()}\n\`\`\`yaml\n${WORKFLOW}\`\`\`\n${END}\n`),
    "c.md": `1. ${start()}\n\n   ~~~\n   steps:\n     - run: npm test\n   ~~~\n\n   ${END}`,
    "d.md": `> ${start()}\n> npm test\n> ${END}`.replaceAll("VINAYA:QUOTES-FILE", "aeg:quotes-file"),
    "e.md": `${start()}\n\n    steps:\n      - run: npm test\n\n${END}`,
  };
  const example = `\`\`\`\n${start("gone")}x${END}\n\`\`\``;
  const repo = await tempRepo({ files: { ...docs, "example.md": example, "ci.yml": WORKFLOW } });
  expectQuietPass(await RINGS.push(repo, NAME));

  await repo.commit({ "ci.yml": "steps:\n  - run: pnpm run check\n" });
  const stale = await RINGS.push(repo, NAME);
  expectWarnings(stale, ...Array(5).fill("quote-stale"));
  expect(places(stale).map(([place]) => place)).toEqual(Object.keys(docs).map((file) => `${file}:1`));
  expect(stale.errors[0].message).toBe('ci.yml does not hold "npm test".');
});

test("a source that cannot be read, and markers that make no pair, are warnings", async () => {
  const lines = [
    [`${start("gone.yml")}x${END}`, "quote-no-file"],
    [`${start("../origin.git/HEAD")}ref${END}`, "quote-outside"],
    [`${start("link")}ref${END}`, "quote-outside"],
    [`${start("a.md")}only here${END}`, "quote-stale"],
    [`${start()} ${END}`, "quote-invalid"],
    [END, "quote-invalid"],
    [`<!-- VINAYA:QUOTES-FILE:BEGIN:ci.yml -->x${END}`, "quote-invalid"],
    [`${start()}npm test`, "quote-invalid"],
  ];
  const doc = lines.map(([line]) => line).join("\n");
  const repo = await tempRepo({ files: { "a.md": doc, link: { link: "../origin.git/HEAD" } } });
  const result = await RINGS.ci(repo, NAME);
  expectWarnings(result, ...lines.map(([, code]) => code));
  expect(result.errors.map(({ line }) => line)).toEqual(lines.map((_, at) => at + 1));
});
