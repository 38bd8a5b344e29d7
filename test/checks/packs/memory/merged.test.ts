import { expect, test } from "vitest";
import { importGraph } from "../../../memory/graph.js";
import { emptyRepo } from "../../../support/repo.js";

test("it judges the new first-parent commits of the default branch, and nothing else", async () => {
  const repo = await emptyRepo();
  const ids = await importGraph(repo, [
    { message: "old (#1)", files: { "vinaya.config.yaml": "packs: { memory: true }\n" } },
    "kept (#2)\n\n## Memory\n\nDecision: a",
    "footless (#3)\n\n## Memory\n\n### Decision\nA",
    { message: "on a side branch (#4)", parents: [0] },
    { message: "Merge branch 'side'", parents: [2, 3] },
    "bare (#5)",
  ]);
  await repo.git("reset", "-q", "--hard");
  const found = async (env) => {
    const { errors } = await repo.check("memory-merged", { env: { CI: "true", BASE_SHA: ids[0], ...env } });
    return errors.map(({ code, message }) => `${code} ${message.split('"')[1]}`);
  };
  expect(await found({})).toEqual(["memory-dropped footless (#3)", "body-dropped bare (#5)"]);
  const trunk = { BRANCH: "trunk", CI_DEFAULT_BRANCH: "trunk" };
  expect(await found({ ...trunk, BASE_SHA: "" })).toEqual(["body-dropped bare (#5)"]);
  expect(await found({ BRANCH: "feature" })).toEqual([]);
  expect(await found({ PR_NUMBER: "6" })).toEqual([]);
});
