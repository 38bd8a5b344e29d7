import { expect, test } from "vitest";
import { shell } from "../../support/checks.js";
import { hookedRepo } from "../../support/fixers.js";
import { accepted, refused } from "./steps.js";

async function withMessageRules() {
  const rule = (script) => shell(script, { validates: "message" });
  const repo = await hookedRepo({
    "t/subject": rule("head -n 1 {message} | grep -qx 'feat: [a-z ]*'"),
    "t/width": rule("! grep '.\\{73\\}' {message}"),
  });
  await repo.stage({ "b.txt": `${"long ".repeat(500)}\n` });
  return repo;
}

test.each(["#", ";", "auto"])(
  "the notes and diff of commit -v are no part of the message (comments: %s)",
  async (mark) => {
    const repo = await withMessageRules();
    await repo.git("config", "core.commentChar", mark);
    accepted(
      await repo.run("git", "commit", "-v", "-e", "-m", "feat: go long", { env: { GIT_EDITOR: "true" } }),
    );
    expect(await repo.git("log", "-1", "--format=%B")).toBe("feat: go long\n");
  },
);

test("a subject that starts with # is judged when git keeps it", async () => {
  const repo = await withMessageRules();
  refused(await repo.run("git", "commit", "-m", "#12 oops", "-m", "feat: go long"), "t/subject failed");
});

test("CRLF and a BOM in a message neither invent nor hide a finding", async () => {
  const repo = await withMessageRules();
  const commitWith = (subject) =>
    repo.run("git", "commit", "-F", "-", { input: `\uFEFF${subject}\r\n\r\nWhy.\r\n` });
  refused(await commitWith("oops"), "t/subject failed");
  accepted(await commitWith("feat: go long"));
});
