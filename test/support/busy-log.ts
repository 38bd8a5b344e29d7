// The habits of a team, played through real hooks in about twenty runs.
import { stringify } from "yaml";
import { only, shell } from "./checks.js";
import { tempRepo } from "./repo.js";

const SOURCE = { include: "src/**" };

const FIRST = {
  "shop/no-todo": shell("! grep -n TODO {files}", { ...SOURCE, inputs: [] }),
  "shop/types": shell("sleep 0.05", { ...SOURCE, inputs: ["src/**"] }),
  // It fails once each time that the network is made to hiccup.
  "shop/tests": shell('! rm "$HOME/hiccup" 2>/dev/null', SOURCE),
  "shop/style": shell("! grep -n 'var ' {files}", { ...SOURCE, advisory: true }),
  "shop/changelog": { run: "test -e CHANGELOG.md", stages: ["ci"] },
  "shop/migrations": { run: "true", include: "db/**" },
};

const { "shop/style": _, ...KEPT } = FIRST;
const SECOND = {
  ...KEPT,
  "shop/no-todo": shell("! grep -nE 'TODO|FIXME' {files}", { ...SOURCE, inputs: [] }),
  "shop/size": shell('test "$(cat {files} | wc -c)" -lt 5000', SOURCE),
};

/** The pack is on for its `post-commit`, which notices `--no-verify`. Of its checks, only one stays. */
function policy(checks) {
  const off = { "commit-subject": false, "commit-body": false, "conflict-markers": false, "wip-push": false };
  return stringify(only({ ...off, ...checks }, { packs: { "commit-discipline": true } }));
}

/** A repository whose log has refusals in each ring, a flaky check, bypasses, cached passes and a policy change. */
export async function busyRepo() {
  const repo = await tempRepo({ config: policy(FIRST), branch: "cart" });
  const step = async (exitCode, script, env = {}) => {
    const result = await repo.sh(script, { env: { VINAYA_REPO: "acme/shop", ...env } });
    if (result.exitCode !== exitCode)
      throw new Error(`${script} ended with ${result.exitCode}:\n${result.all}`);
  };
  const commit = async (exitCode, files, env = {}, flag = "") => {
    await repo.stage(files);
    await step(exitCode, `git commit -q ${flag} -m 'Work on the shop'`, env);
  };
  const ci = (exitCode) => step(exitCode, "vinaya check --all --diff-only --stage ci", { VINAYA_HOST: "ci" });
  await step(0, "vinaya init --yes");

  // Refused twice, then let through with an advisory failure. CI wants a changelog, three times.
  const developer = { VINAYA_ROLE: "developer" };
  await commit(1, { "src/cart.js": "// TODO\n" }, developer);
  await commit(1, { "src/cart.js": "// TODO soon\n" }, developer);
  await commit(0, { "src/cart.js": "var total;\n" }, developer);
  for (const _ of [1, 2, 3]) await ci(1);

  // The same commit is refused and then passes.
  await step(0, 'git switch -qc search && touch "$HOME/hiccup"');
  await commit(1, { "src/search.js": "let query;\n" });
  await commit(0, { "src/search.js": "let query;\n" });

  // A refusal that is never mended, but gone round three times.
  await step(0, "git switch -qc hotfix");
  await commit(1, { "src/pay.js": "// TODO\n" });
  await commit(0, { "src/pay.js": "// TODO\n" }, { VINAYA_CHECK_EXCLUDE: "shop/no-todo" });
  await commit(0, { "src/pay.js": "// TODO 2\n" }, {}, "--no-verify");
  await commit(0, { "src/pay.js": "// TODO 3\n" }, {}, "--no-verify");
  await commit(0, { "src/pay.js": "// TODO 4\n" }, {}, "--no-verify");
  await step(1, "vinaya check shop/no-todo");
  await step(0, "vinaya audit bypasses");

  // A new policy on one branch, while another keeps the old.
  await step(0, "git switch -q cart");
  await commit(0, { "vinaya.config.yaml": policy(SECOND), "CHANGELOG.md": "# Changes\n" });
  await ci(0);
  await step(0, "git switch -q search && vinaya check shop/types && git switch -q cart");
  return repo;
}
