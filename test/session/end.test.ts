import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { activeSession, session, sessionRepo } from "../support/session.js";

test("an end waits for the push, with the context saved and the Issue open", async () => {
  const { repo, forge } = await sessionRepo({ options: { test: { required: false } } });
  const context = () =>
    readdirSync(repo.path(".claude/session-context")).map((name) =>
      repo.read(`.claude/session-context/${name}`),
    );
  repo.write({ "mine.txt": "From before.\n" });
  await session(repo, "start", "--title", "Retry", "--done-when", "It retries");
  repo.write({ "../origin.git/hooks/pre-receive": { script: "#!/bin/sh\nexit 1\n" } });
  await repo.stage({ "retry.js": "export {};\n" });
  await repo.git("commit", "-m", "feat: add a retry queue");
  repo.write({ "draft.js": "export {};\n" });

  expect(await session(repo, "end", "--next", "add metrics")).toMatchObject({
    exitCode: 1,
    phase: "active",
    codes: ["unpushed", "uncommitted"],
  });
  expect(context()).toEqual([expect.stringMatching(/add a retry queue[\s\S]*\(open\)[\s\S]*- add metrics/)]);
  expect([forge.issues[1].state, forge.comments]).toEqual(["open", []]);
  expect(await session(repo, "status")).toMatchObject({
    exitCode: 1,
    dirty: ["draft.js"],
    commits: [{ subject: "feat: add a retry queue", tested: false, pushed: false }],
  });

  repo.write({ "../origin.git/hooks/pre-receive": null, "draft.js": null });
  await repo.git("push", "-u", "origin", "feature");
  expect(await session(repo, "end", "--next", "add metrics")).toMatchObject({
    exitCode: 0,
    phase: "ended",
    codes: [],
  });
  expect(forge.issues[1].state).toBe("closed");
  expect(forge.comments.map(({ body }) => body.split("\n")[1].split(" ")[0])).toEqual(["Pushed", "Session"]);
  expect(context()).toEqual([expect.stringMatching(/\(closed\)\n\n## Next Steps\n- add metrics\n$/)]);
  expect(await session(repo, "end")).toMatchObject({ exitCode: 2, codes: ["no-session"] });
});

test("--close takes only the session's Issues, and --keep-open outranks it", async () => {
  const { repo, forge } = await activeSession();
  forge.addIssue();
  expect(await session(repo, "end", "--close", "2")).toMatchObject({ exitCode: 2, codes: ["usage"] });
  expect(await session(repo, "end", "--close", "1", "--keep-open")).toMatchObject({ exitCode: 0 });
  expect([forge.issues.map(({ state }) => state), forge.comments.length]).toEqual([["open", "open"], 1]);
});
