import { expect } from "vitest";
import { startGitHub } from "../support/github/index.js";

export const PROJECT = {
  ".gitignore": "node_modules\n",
  "package.json": { name: "shop", private: true, workspaces: ["packages/*"] },
  "packages/cart/package.json": { name: "cart", version: "1.0.0", files: ["src"] },
  "packages/cart/src/index.js": "export const most = 5;\n",
  ".changeset/config.json": { fixed: [["cart"]] },
  "src/tax.js": "export const rate = 19;\n",
  "docs/tax.md": "The rate is 19.\n",
};

/** A team's first day, from `init` to a pull request. `vinaya` is the command as they would type it. */
export async function firstDay(repo, vinaya) {
  const commit = () => repo.run("git", "commit", "-qm", "Change");
  const push = (...refs) => repo.run("git", "push", "-q", "origin", ...refs);
  const ci = () => repo.sh(`${vinaya} check --all --diff-only`, { env: { GITHUB_ACTIONS: "true" } });
  const refusedBy = (result, check) => {
    expect(result.exitCode, result.all).toBe(1);
    expect(result.all).toContain(`✗ ${check} failed`);
    return result.all;
  };
  const accepted = (result) => expect(result.exitCode, result.all).toBe(0);
  const follow = async (refusal) => accepted(await repo.sh(/run: (.*)/.exec(refusal)[1]));

  accepted(
    await repo.sh(`${vinaya} init --yes; echo 'src/tax.js docs/tax.md' >> .vinaya/doc-owners; git add -A`),
  );
  await follow(refusedBy(await commit(), "main-branch-refusal"));
  accepted(await commit());
  refusedBy(await push("HEAD:main"), "main-branch-refusal");
  accepted(await push("HEAD"));

  const faults = [
    ["exec-bits", (n) => ({ [`tools/${n}.sh`]: "#!/bin/sh\n" }), follow],
    [
      "doc-coverage",
      (n) => ({ "src/tax.js": `export const rate = ${n};\n` }),
      () => repo.stage({ "docs/tax.md": "New.\n" }),
    ],
    ["changeset-coverage", (n) => ({ "packages/cart/src/index.js": `export const most = ${n};\n` }), follow],
  ];
  const start = await repo.git("rev-parse", "HEAD");
  for (const [check, fault, cure] of faults) {
    await repo.git("switch", "-qc", `${check}-at-commit`, start);
    await repo.stage(fault(1));
    await cure(refusedBy(await commit(), check));
    accepted(await commit());

    await repo.git("switch", "-qc", `${check}-past-the-hook`, start);
    await repo.commit(fault(2));
    refusedBy(await ci(), check);
    await cure(refusedBy(await push("HEAD"), check));
    if ((await repo.git("status", "--porcelain")) !== "") accepted(await commit());
    accepted(await push("HEAD"));
    accepted(await ci());

    const logged = repo.events().filter((event) => event.check === check);
    expect(logged.map(({ meta }) => `${meta.host} ${meta.stage}`)).toEqual([
      "hook pre-commit",
      "ci ci",
      "hook pre-push",
    ]);
  }

  const github = await startGitHub({ origin: repo.path("../origin.git") });
  const create = (body) =>
    repo.sh(`${vinaya} pr create --title Cart --body-file -`, { env: github.env, input: body });
  const pinned = (text) =>
    `Fewer items.  \r\n\r\nPremise:\r\n- packages/cart/src/index.js contains: ${text}\r\n`;
  refusedBy(await create(pinned("most = 5")), "pr-premise-reassert");
  expect(github.writes).toEqual([]);
  accepted(await create(pinned("most = 2")));
  expect(github.pullRequests.map(({ body }) => body)).toEqual([pinned("most = 2")]);
}
