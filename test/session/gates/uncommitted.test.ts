import { expect, test } from "vitest";
import { session, sessionRepo } from "../../support/session.js";
import { openCodes } from "./fixture.js";

test("only what the session left dirty keeps it from ending", async () => {
  const hooks = ["baseline", "quality"].map((name) => ({ name, enabled: false }));
  const { repo } = await sessionRepo({
    files: { "old.txt": "old\n", "gone.txt": "gone\n" },
    options: { hooks },
  });
  const before = {
    "old.txt": "edited\n",
    "gone.txt": null,
    "scratch é.txt": "mine\n",
    link: { link: "nowhere" },
  };
  repo.write(before);
  await session(repo, "start", "--issue", "1");
  await repo.git("add", "old.txt");
  repo.write({ "scratch é.txt": "changed\n", constructor: "new\n", "node_modules/a/index.js": "" });

  const blocked = await session(repo, "end");
  expect(blocked).toMatchObject({ exitCode: 1, codes: ["uncommitted"] });
  expect(blocked.findings[0].message).toBe(
    "[L2] This session left 2 files changed and not committed: constructor, scratch é.txt.",
  );

  repo.write({ "scratch é.txt": "mine\n", constructor: null });
  const status = await session(repo, "status");
  expect(openCodes(status)).toEqual([]);
  expect(status).toMatchObject({ exitCode: 0, dirty: [] });
  expect((await session(repo, "end")).exitCode).toBe(0);
});
