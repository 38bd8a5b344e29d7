import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  ODD_NAMES,
  RINGS,
  refusedThenCured,
  shallowClone,
} from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";

const NAME = "no-disk-state";
const PLANS = "aeg-root/tranches";
const files = {
  [`${PLANS}/spring.md`]: "# Spring\n",
  [`${PLANS}/done/winter.md`]: "# Winter\n",
  "ideas.md": "# Ideas\n",
  "old.tokens.md": "12\n",
};

test.each(["commit", "push", "ci"])(
  "the hints take plans out of the change and keep them on disk (%s)",
  async (ring) => {
    const repo = await tempRepo({ files });
    const refused = await refusedThenCured(repo, ring, NAME, {
      [`${PLANS}/spring.md`]: "# Spring\n- [x] done\n",
      ...Object.fromEntries(ODD_NAMES.map((name) => [`${PLANS}/${name}.md`, name])),
    });
    expect(refused.codes.sort()).toEqual([...ODD_NAMES.map(() => "plan-file-added"), "plan-file-edited"]);
    expect(repo.read(`${PLANS}/spring.md`)).toContain("done");
    expect(repo.read(`${PLANS}/a b.md`)).toBe("a b");
  },
);

test("deleting a plan, editing an archived one and adding other files all pass", async () => {
  const repo = await tempRepo({ files });
  await repo.stage({
    [`${PLANS}/spring.md`]: null,
    [`${PLANS}/done/winter.md`]: "# Winter, corrected\n",
    [`${PLANS}/chart.svg`]: "<svg/>\n",
    [`${PLANS}-old/autumn.md`]: "# Autumn\n",
    "old.tokens.md": "13\n",
  });
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("a rename into the archive is an addition", async () => {
  const repo = await tempRepo({ files });
  await repo.git("mv", "ideas.md", `${PLANS}/done/ideas.md`);
  expectRefusal(await RINGS.commit(repo, NAME), "plan-file-added");
});

test("a token record fails once, wherever it is", async () => {
  const repo = await tempRepo({ files });
  await repo.stage({ [`${PLANS}/spring.tokens.md`]: "1\n", "web/cart.tokens.md": "2\n" });
  expectRefusal(await RINGS.commit(repo, NAME), "token-file-added", "token-file-added");
});

test.each(["plans [old]", "./plans [old]/"])(
  "paths.tranches %j is a folder, not a glob",
  async (tranches) => {
    const repo = await tempRepo({ config: { paths: { tranches } } });
    await repo.stage({ "plans [old]/a.md": "a\n", "plans o/b.md": "b\n", [`${PLANS}/c.md`]: "c\n" });
    expect((await RINGS.commit(repo, NAME)).errors).toMatchObject([{ file: "plans [old]/a.md" }]);
  },
);

test("with no base it warns", async () => {
  const repo = await tempRepo({ files });
  await repo.commit({ [`${PLANS}/spring.md`]: "edited\n" });
  expectWarnings(await (await shallowClone(repo)).check(NAME), "changes-unknown");
});
