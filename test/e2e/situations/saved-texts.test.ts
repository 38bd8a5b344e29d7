import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { readMessageFile } from "../../../apps/cli/src/git/message.js";
import { MOST_MESSAGE_BYTES, MOST_MESSAGE_FILE_BYTES } from "../../../apps/cli/src/git/message-limits.js";
import { MAX_LINES } from "../../../checks/formats/body/limits.js";
import { parseBody } from "../../../checks/formats/body/parse.js";
import { readReadme } from "../../../checks/formats/memory/store-index.js";
import { shell } from "../../support/checks.js";
import { tempRepo, vinayaBin } from "../../support/repo.js";

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const codesOf = ({ by }) =>
  Object.fromEntries(Object.values(by).map(({ name, errors }) => [name, errors.map(({ code }) => code)]));

test("a body with CR alone and other accents is judged as a clean one, by a command too", async () => {
  const repo = await tempRepo({
    files: { "café.txt": "crème\n" },
    config: {
      checks: { "t/lines": shell('grep -qx Premise: "$PR_BODY_FILE"', { env: { PR_BODY_FILE: true } }) },
    },
  });
  const body = "\uFEFFText\r\rPremise:\r- café.txt contains: crème\r- café.txt absent: crème\r".normalize(
    "NFD",
  );
  const { by } = await repo.check("pr-premise-reassert", "t/lines", { env: { PR_BODY: body } });
  expect(by["t/lines"].status).toBe("pass");
  expect(by["pr-premise-reassert"].errors).toMatchObject([{ code: "pin-false" }]);
});

test("a body or a template in UTF-16 never passes for one with nothing in it", async () => {
  const repo = await tempRepo({
    files: { "pull_request_template.md": utf16("## Summary\n") },
    config: { packs: { "pull-request": true } },
  });
  repo.write({ "../body.md": utf16("Premise:\n- gone.txt contains: x\n") });
  const env = { PR_BODY_FILE: "../body.md", ISSUE_BODY_FILE: "../body.md" };
  expect(
    codesOf(await repo.check("pr-premise-reassert", "issue-surface-globs", "pr-sections", { env })),
  ).toEqual({
    "pr-premise-reassert": ["body-not-utf8"],
    "issue-surface-globs": ["body-not-utf8"],
    "pr-sections": ["pr-template-not-utf8"],
  });
});

test("an endless body or message is refused, and one in a pipe is judged", async () => {
  const repo = await tempRepo({ config: { packs: { "conventional-commit": true } } });
  const piped = async (source, command) =>
    (await repo.sh(`${source} | cat | "${process.execPath}" "${vinayaBin}" ${command} --json`)).stdout;
  const asMessage = "check conventional-commit --message-file /dev/stdin";
  expect(await piped("yes", "memory pr-body --base main")).toContain("body-too-large");
  expect(await piped("yes", asMessage)).toContain("message-too-large");
  expect(await piped("printf 'fix:\\302\\240it\\n'", asMessage)).toContain("U+00A0");
});

test("a body may have its last line, and no more", () => {
  expect(parseBody("a\n".repeat(MAX_LINES)).lines).toHaveLength(MAX_LINES + 1);
  expect(() => parseBody(`${"a\r".repeat(MAX_LINES)}b`)).toThrow("over 100,000 lines");
  expect(() => parseBody("\n".repeat(MAX_LINES + 1))).toThrow("over 100,000 lines");
});

test("the hook's file is read in the repository's encoding, and its diff may be anything", async () => {
  const repo = await tempRepo({ origin: false });
  const read = (parts, config = []) => {
    repo.write({ message: Buffer.concat(parts.map((part) => Buffer.from(part))) });
    const found = readMessageFile({ config: new Map(config) }, repo.path("message"), { edited: true });
    return found.ok ? found.value.text : found.problem.code;
  };
  const latin = Buffer.from("Café\n", "latin1");
  const bulk = Buffer.alloc(MOST_MESSAGE_FILE_BYTES, "#");
  expect(read([latin])).toBe("message-unreadable");
  expect(read([utf16("Café\n")])).toBe("message-unreadable");
  expect(read([latin], [["i18n.commitencoding", "latin1"]])).toBe("Café\n");
  expect(read(["Café\n# ------------------------ >8 ------------------------\n", latin, bulk])).toBe(
    "Café\n",
  );
  expect(read(["Café\n", bulk, "\nUnseen\n"])).toBe("message-too-large");
});

test("a stored message past a limit is refused, and recall finds the rest in any form of accents", async () => {
  const repo = await tempRepo({ config: { packs: { memory: true } } });
  const commit = (input) =>
    execFileSync("git", ["commit", "-q", "--allow-empty", "-F", "-"], {
      cwd: repo.dir,
      env: repo.env,
      input,
    });
  const judged = async () => (await repo.check("memory-trailers", "--stage", "ci")).codes;
  commit("Open\n\nDecision: keep the café\n".normalize("NFD"));
  commit(`Link\n\n${"Related: #1\n".repeat(1001)}`);
  expect(await judged()).toEqual(["too-many-trailers"]);
  commit("Old\r\rDecision: one line\r");
  expect(await judged()).toEqual(["message-unreadable"]);
  commit(`Log\n\nDecision: close the café\n\n${"x".repeat(4 * MOST_MESSAGE_BYTES)}`);
  expect(await judged()).toEqual(["message-too-large"]);
  const { stdout, stderr } = await repo.vinaya("memory", "recall", "--match", "café", "--json");
  expect(JSON.parse(stdout).data.commits.map(({ subject }) => subject)).toEqual(["Open"]);
  expect(stderr).toContain("is left out. Its message is over 1 MiB.");
});

test.each([
  [utf16("## Index\n"), "not UTF-8"],
  [Buffer.alloc(4 * 2 ** 20 + 1, "a"), "over 4 MiB"],
  [Buffer.alloc(MAX_LINES + 1, "\n"), "100,000 lines"],
  [Buffer.from(">".repeat(101)), "more than 100 deep"],
])("a store's README that cannot be read says why (%#)", (bytes, cause) => {
  expect(readReadme("README.md", bytes).problem.message).toContain(cause);
});
