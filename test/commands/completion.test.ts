import { describe, expect, test } from "vitest";
import { findProgram } from "../../apps/cli/src/system/programs.js";
import { tempRepo } from "../support/repo.js";

const ODD = "apps/it's $(touch pwned) [é]!";
const PROJECT = "checks: { app/lint: { run: x } }";

function workspace() {
  return tempRepo({
    config: { projects: "apps/*", checks: { "team/spelling": { run: "x" } } },
    files: {
      "apps/web/vinaya.config.yaml": PROJECT,
      [`${ODD}/vinaya.config.yaml`]: PROJECT,
      "my notes.md": "",
    },
  });
}

/** Keys that press Tab, then run `show` in front of the line, so that its last word lands in a file. */
const keys = (lines) => lines.map((line) => `vinaya ${line}\t\x01show \n`).join("");
const SHOW = 'show() { printf "%s\\n" "${@: -1}" >> "$HOME/shown"; }';
const shown = (repo) => repo.read("../home/shown").trimEnd().split("\n");

/** Each gives the last word of each line, once Tab has been pressed at its end. */
const SHELLS = {
  async bash(repo, lines) {
    repo.write({ "../home/rc": `${SHOW}\neval "$(vinaya completion bash)"\n` });
    const options = { input: keys(lines), env: { TERM: "xterm", INPUTRC: "/dev/null" }, detached: true };
    await repo.run("bash", "--rcfile", repo.path("../home/rc"), "-i", options);
    return shown(repo);
  },
  async zsh(repo, lines) {
    const start = `bindkey -e; autoload compinit; compinit -u; ${SHOW}; eval "$(vinaya completion zsh)"`;
    // Keys that arrive before the line editor has the terminal would be cooked.
    const ready = "zle-line-init() { print -n READY }; zle -N zle-line-init";
    repo.write({ "../home/.zshrc": `${start}\n${ready}\n` });
    const driver = `zmodload zsh/zpty; zpty z zsh -d -i; zpty -r z _ '*READY*'
      for line; do zpty -wn z "$line"; zpty -r z _ '*READY*'; done; zpty -d z`;
    await repo.run("zsh", "-fc", driver, "zsh", ...lines.map((line) => keys([line])), {
      env: { TERM: "xterm" },
    });
    return shown(repo);
  },
  async fish(repo, lines) {
    const script = `vinaya completion fish | source
      for line in $argv; set -l found (complete -C "vinaya $line" | string split -f1 \\t); echo "$found[1]"; end`;
    return (await repo.run("fish", "--no-config", "-c", script, "--", ...lines)).stdout.split("\n");
  },
};

describe.each(Object.entries(SHELLS))("%s", (name, press) => {
  test("completes commands, flags, values, paths and names", async ({ skip }) => {
    skip(findProgram(name, ".", process.env.PATH ?? "") === undefined, `${name} is not installed`);
    const repo = await workspace();
    const cases = {
      expl: "explain",
      "pr cre": "create",
      "check --diff": "--diff-only",
      "check --stage post-rew": "post-rewrite",
      "check --stage=post-rew": "--stage=post-rewrite",
      "pr create -F my": "my notes.md",
      "check --message-file=READ": "--message-file=README.md",
      "check --base main exec-b": "exec-bits",
      "check exec-bits team/": "team/spelling",
      "check apps/w": "apps/web:app/lint",
      "check apps/web:a": "apps/web:app/lint",
      "check apps/i": `${ODD}:app/lint`,
      "check 'apps/i": `${ODD}:app/lint`,
      "check apps/it\\'s\\ ": `${ODD}:app/lint`,
      "explain config-ext": "config-extends",
      "completion fi": "fish",
    };
    expect(await press(repo, Object.keys(cases))).toEqual(Object.values(cases));
    expect(repo.exists("pwned")).toBe(false);
  });
});

test("bash keeps a name as text between double quotes, and offers no file where none fits", async () => {
  const lines = ['check "apps/i', "check READ", "__comp"];
  expect(await SHELLS.bash(await workspace(), lines)).toEqual([`${ODD}:app/lint`, "READ", "__comp"]);
});

test("a broken config, or no repository, leaves the core names and no error", async () => {
  const repo = await tempRepo({ config: "checks: [" });
  for (const cwd of [repo.dir, repo.sandbox]) {
    const answer = await repo.vinaya("__complete", "bash", "--", "vinaya check exec-", "exec-", { cwd });
    expect(answer).toMatchObject({ exitCode: 0, stdout: "words\nexec-bits", stderr: "" });
  }
});

test("another shell is refused with the ones that work", async () => {
  const { exitCode, stderr } = await (await tempRepo()).vinaya("completion", "tcsh");
  expect(exitCode).toBe(2);
  expect(stderr).toContain("bash, zsh, fish");
});
