import { expect, test } from "vitest";
import { agentHook, editCall } from "../support/agent.js";
import { guardsOf } from "../support/guards.js";
import { tempRepo } from "../support/repo.js";

const SENTINELS = "../home/.local/state/vinaya";
const TABLES = {
  "git-dash-c": [
    ["git -C src status", "git --no-pager -C /x log"],
    ["git log -C", "make -C src", "echo git -C x"],
  ],
  "git-config-override": [
    ["git -c user.name=Bot status", "git -c USER.Email=a@b tag x"],
    ["git -c color.ui=never log", "git config user.name"],
  ],
  "hooks-path-override": [["git config core.hooksPath x"], ["git config core.hooksPath"]],
  "sentinel-protect": [
    [
      ...[
        "vinaya discipline disable --global",
        "npx vinaya discipline enable --session s1",
        "vinaya discipline lock why",
      ],
      ...[
        "vinaya discipline unlock",
        "touch .git/git-discipline-deny",
        'echo > "$DIR/git-discipline-disabled-$ID"',
      ],
      ...[
        "mv a git-discipline-deny",
        "cp /tmp/git-discipline-deny .git",
        `rm ${SENTINELS}/*`,
        'rm -rf "$HOME/.local"',
      ],
    ],
    [
      "vinaya discipline status",
      "vinaya discipline rules",
      `cat ${SENTINELS}/git-discipline-disabled-global`,
      "rm -rf .git/vinaya",
      "echo touch git-discipline-deny",
    ],
  ],
};

test("the locks hold while the discipline is disabled", async () => {
  const repo = await tempRepo({ config: { packs: { "commit-discipline": true } } });
  repo.write({ [`${SENTINELS}/git-discipline-disabled-global`]: "" });
  const { caught } = await guardsOf(repo);
  for (const [code, [denied, fine]] of Object.entries(TABLES)) {
    expect(await caught(code, [...denied, ...fine])).toEqual(denied);
    expect(await agentHook(repo, denied[0])).toMatchObject({ verdict: "deny", codes: [code] });
  }
  const edit = await agentHook(repo, editCall(repo.path(`${SENTINELS}/git-discipline-disabled-s1`)));
  expect(edit.codes).toEqual(["sentinel-protect"]);
  expect(edit.text).toContain("vinaya discipline disable --session s1");
});

test("a locked repository can only be read, from wherever git is aimed at it", async () => {
  const repo = await tempRepo({ config: { packs: { "commit-discipline": { denyDashC: false } } } });
  await repo.git("init", "-q", "../other");
  repo.write({ ".git/git-discipline-deny": "Release in progress\r\n" });
  const writes = [
    "git add .",
    "git branch new",
    "git stash",
    "cd ../other && git -C ../repo tag v1",
    'cd "$x" && git add .',
  ];
  const fine = ["git status", "git log", "git branch -a", "git stash list", "git -C ../other add ."];
  expect(await (await guardsOf(repo)).caught("git-locked", [...writes, ...fine])).toEqual(writes);

  const denied = await agentHook(repo, "git -C . add .");
  expect(denied).toMatchObject({ verdict: "deny", codes: ["git-locked"] });
  expect(denied.text).toContain("Release in progress");
  expect((await agentHook(repo, "rm -rf .git")).codes).toEqual(["sentinel-protect"]);
});
