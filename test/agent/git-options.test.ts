import fc from "fast-check";
import { expect, test } from "vitest";
import { isReadOnly, skipsHooks } from "../../apps/cli/src/agent/git-effects.js";
import { OPTION_TABLES } from "../../apps/cli/src/git/option-tables.js";
import { readOptions } from "../../apps/cli/src/git/options.js";
import { emptyRepo } from "../support/repo.js";

const callOf = ([subcommand, ...args]) => ({ subcommand, args: args.map((text) => ({ text, known: true })) });
const call = (line) => callOf(line.split(" "));
const lines = (list) => list.split(", ");

test("sees a skip of the hooks, however it is spelled", () => {
  const skipping = lines(
    "commit -n, commit -anm x, commit --no-veri, commit -m x f -n, commit --verify -n, push --no-verify, merge --no-verify, rebase --no-verify, am -n, pull --no-verify",
  );
  const others = lines(
    "push -n, merge -n, rebase -n, revert -n, cherry-pick -n, commit -m -n, commit -mn, commit -m --no-verify, commit -- -n, commit -n --verify, commit -uno, commit -Sn, commit --no-ver, push -o --no-verify, merge --no-verify-signatures, log --no-verify",
  );
  expect([...skipping, ...others].filter((line) => skipsHooks(call(line)))).toEqual(skipping);
});

test("tells reading from writing", () => {
  const reading = lines(
    "status, log -p, branch, branch -avv, branch --list a*, branch --contains x, tag -l v*, tag --sort x, stash list, remote -v, config user.name, config --get-all a.b c, config get a.b, config -l, worktree list, reflog, symbolic-ref HEAD, commit --dry-run, commit --help, push -n, add -n .",
  );
  const writing = lines(
    "branch x, branch -D x, branch -v x, tag v1, tag -d v1, stash, stash -m list, remote add a b, config a.b c, config a.b --get, config --unset a.b, config set a.b c, config -e, reflog expire, symbolic-ref HEAD x, commit -m --dry-run, commit -n, push, fetch, unknown",
  );
  expect([...reading, ...writing].filter((line) => isReadOnly(call(line)))).toEqual(reading);
});

test("agrees with git's own parser on generated arguments", async () => {
  const repo = await emptyRepo();
  const spec = "x\n--\na,all .\namend .\nm,message= .\nS,gpg-sign? .\ns,signoff .\ntrailer= .\n";
  const argument = fc.constantFrom(
    ..."-a -s -as -am -amx -m -ms -S -Sa -aSm --all --no-all --amen --mess --message=-a --message= --no-message --gpg --gpg-sign=k --signo --no-signoff --trai -- - f".split(
      " ",
    ),
  );
  const samples = fc.sample(fc.array(argument, { maxLength: 5 }), { seed: 6, numRuns: 200 });
  const script = samples.map(
    (args) => `git rev-parse --parseopt --stuck-long -- ${args.join(" ")} <spec 2>/dev/null || echo refused`,
  );
  repo.write({ spec });
  const answers = (await repo.sh(script.join("\n"))).stdout.split("\n");
  const ours = samples.map((args) => {
    const { options, operands, strays } = readOptions(callOf(["commit", ...args]));
    const flags = options.map(
      ({ name, on, value }) => `--${on ? "" : "no-"}${name}${value ? `='${value.text}'` : ""}`,
    );
    return strays.length > 0
      ? "refused"
      : ["set --", ...flags, "--", ...operands.map(({ text }) => `'${text}'`)].join(" ");
  });
  expect(ours).toEqual(answers);
});

test("knows which of the installed git's options take a value", async () => {
  const repo = await emptyRepo();
  for (const subcommand of Object.keys(OPTION_TABLES)) {
    const listed = await repo.git(subcommand, "--git-completion-helper");
    for (const [, option] of listed.matchAll(/(--[\w-]+)=/g)) {
      const { operands, strays } = readOptions(callOf([subcommand, option, "x"]));
      // A newer git may have options that the table lacks.
      if (strays.length === 0 && option !== "--recurse-submodules")
        expect(operands, `${subcommand} ${option}`).toEqual([]);
    }
  }
});
