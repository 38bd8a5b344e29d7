import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { SAVED_AS } from "../support/bodies.js";
import { COMMIT, tempRepo } from "../support/repo.js";

const sha256 = (content) => createHash("sha256").update(content).digest("hex");

const QUEUE = "export const MAX_JOBS = 8;\nconst label = `jobs`; // <!-- kept -->\n";
const SCHEMA = Buffer.from([0xef, 0xbb, 0xbf, 0x61, 0x0d, 0x0a, 0xff]);
const PINS = `**Premise:**
- lib/queue.ts contains: export const MAX_JOBS
- lib/queue.ts absent: setInterval(
* jobs.bin sha256: ${sha256(SCHEMA)}
`;
const FALSE_PIN = "- lib/queue.ts contains: MIN_JOBS";

const queueRepo = () => tempRepo({ files: { "lib/queue.ts": QUEUE, "jobs.bin": SCHEMA } });
const check = (repo, body, ...flags) =>
  repo.check("pr-premise-reassert", ...flags, { env: { PR_BODY: body } });

test.each([
  ["an empty body", ""],
  ["a body with no block", `The premise: simple.\n${FALSE_PIN}`],
  ["a block in a fence", `\`\`\`\nPremise:\n${FALSE_PIN}\n\`\`\``],
  ["a block in a comment", `<!--\nPremise:\n${FALSE_PIN}\n-->`],
  ["true pins", PINS],
  ["a bullet after other text", `${PINS}Also:\n${FALSE_PIN}`],
  ["a value with backticks and a comment", "Premise\n- lib/queue.ts contains: `jobs`; // <!-- kept -->"],
  ["a hash in capitals", `Premise\n- jobs.bin sha256: ${sha256(SCHEMA).toUpperCase()}`],
  [
    "a false pin outside the anchor",
    `Premise:\n${FALSE_PIN}\n\n<!-- AEG:PREMISE:START -->\n${PINS}<!-- AEG:PREMISE:END -->`,
  ],
])("%s passes", async (_, body) => {
  expect(await check(await queueRepo(), body)).toMatchObject({ exitCode: 0, status: "pass", errors: [] });
});

test("the block is found under each form of its opening line", async () => {
  const openers = ["Premise", "premise:", "**Premise**:", "**PREMISE:**\n", "### Premise\n\n<!-- pins -->\n"];
  const { codes } = await check(
    await queueRepo(),
    openers.map((line) => `${line}\n${FALSE_PIN}`).join("\n\n"),
  );
  expect(codes).toEqual(openers.map(() => "pin-false"));
});

test.each(SAVED_AS)("only the false pin fails in a body saved %s", async (_, save) => {
  expect((await check(await queueRepo(), save(`${PINS}${FALSE_PIN}\n`))).codes).toEqual(["pin-false"]);
});

test("each broken pin fails, and the hash shown repairs its pin", async () => {
  const repo = await queueRepo();
  await repo.commit({ "lib/queue.ts": "export const JOB_LIMIT = 8;\n", "jobs.bin": "new" });
  const { exitCode, errors } = await check(repo, PINS);
  expect(exitCode).toBe(1);
  expect(errors).toMatchObject([
    { code: "pin-false", file: "lib/queue.ts", message: expect.stringContaining("MAX_JOBS") },
    { code: "pin-false", file: "jobs.bin", message: expect.stringContaining(sha256("new")) },
  ]);
  const repaired = PINS.replace("MAX_JOBS", "JOB_LIMIT").replace(sha256(SCHEMA), sha256("new"));
  expect((await check(repo, repaired)).status).toBe("pass");
});

test("text is matched exactly", async () => {
  const body =
    "Premise:\n- lib/queue.ts contains: max_jobs\n- lib/queue.ts contains: `MAX_JOBS`\n- lib/queue.ts absent: = 8";
  expect((await check(await queueRepo(), body)).codes).toEqual(["pin-false", "pin-false", "pin-false"]);
});

test("an absent pin needs its file", async () => {
  const repo = await queueRepo();
  await repo.commit({ "jobs.bin": null });
  const { codes } = await check(repo, "Premise:\n- jobs.bin absent: x\n- lib absent: x");
  expect(codes).toEqual(["pin-no-file", "pin-no-file"]);
});

test("pins are tested on what is judged, not on the disk", async () => {
  const repo = await queueRepo();
  await repo.stage({ "lib/queue.ts": `${QUEUE}setInterval(poll);\n` });
  repo.write({ "lib/queue.ts": QUEUE, "jobs.bin": "unstaged" });
  expect((await check(repo, PINS)).status).toBe("pass");
  expect((await check(repo, PINS, ...COMMIT)).codes).toEqual(["pin-false"]);
});

test("a path that leads outside fails alike whether or not it exists", async () => {
  const repo = await queueRepo();
  await repo.commit({ "out.txt": { link: "../diary.txt" }, "in.ts": { link: "lib/queue.ts" } });
  const pins = ["../diary.txt", "out.txt", repo.path("../diary.txt")].map(
    (path) => `- ${path} contains: Monday`,
  );
  const body = ["Premise:", ...pins, "- in.ts contains: MAX_JOBS"].join("\n");
  const missing = await check(repo, body);
  repo.write({ "../diary.txt": "Monday\n" });
  const present = await check(repo, body);
  expect(present.codes).toEqual(["pin-outside", "pin-outside", "pin-outside"]);
  expect(present.errors).toEqual(missing.errors);
});

test("a bullet that is no pin fails, with the reason", async () => {
  const body =
    "Premise:\n- lib/queue.ts has: x\n- the queue is small\n- lib/queue.ts contains:\n- jobs.bin sha256: 1f";
  const { errors } = await check(await queueRepo(), body);
  expect(errors).toMatchObject(
    ['unknown kind "has"', "not a path, a kind and a value", "no value", "64 hex digits"].map((reason) => ({
      code: "pin-invalid",
      message: expect.stringContaining(reason),
    })),
  );
});
