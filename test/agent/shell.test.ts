import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readScript } from "../../apps/cli/src/agent/shell/read.js";
import { tempDir } from "../support/repo.js";

const ALIASES = {
  ci: "commit -m 'two words'",
  c: "ci -n",
  quiet: "-c color.ui=never push",
  save: '!f() { git add -A && git commit -m "$1"; }; f',
  send: "!git push",
  status: "push",
  loop: "loop",
  twice: "!git twice; git twice",
};
const read = (command) => readScript(command, "/repo", (name) => ALIASES[name]);
const texts = (words) => words.map(({ text }) => text);
async function gitLines(command) {
  const { gitCalls, fault } = await read(command);
  expect(fault).toBeUndefined();
  return gitCalls
    .filter((git) => !git.isShellAlias)
    .map((git) => [git.subcommand, ...texts(git.args)].join("|"));
}

test.each([
  "a && b || git push; c",
  "a | git push &",
  "( { git push; } )",
  "if a; then b; elif git push; then c; fi",
  "for x in 1; do while a; do git push; done; done",
  "case $x in a) git push ;; esac",
  'echo "a $(git push)"',
  "echo `git push`",
  "cat <(git push)",
  "x=$(git push)",
  "[[ -n $(git push) ]]",
  "cat <<EOF\n$(git push)\nEOF",
  "f() { git push; }; f",
  "f() { git push; f; }",
  "bash -lc 'git push'",
  "sh -e -o pipefail -c \"zsh -c 'git push'\"",
  "sh -c 'git \"$1\"' sh push",
  "bash <<'EOF'\ngit push\nEOF",
  "eval git 'push'",
  "A=1 env -u B C=2 command exec nohup sudo -u ci -E time -p /usr/bin/git push",
  "env -S 'git push'",
  "time ! git push",
  "rtk git push",
  "rtk proxy timeout -k 1 5s nice -n 5 builtin command git push",
  "npx -y -p x git push",
  "pnpm --filter a exec git push",
  "yarn exec bunx git push",
  "\\g'i'\"t\" --no-pager -c a.b=c --git-dir .git --namespace=x push",
  "git \\\n  push",
])("finds the push in %j", async (command) => {
  expect(await gitLines(command)).toEqual(["push"]);
});

test.each([
  "echo git push",
  "echo '$(git push)' # git push",
  "cat <<'EOF'\n$(git push)\ngit push\nEOF",
  "command -v git push",
  "sh script.sh git push",
  "bash -n -c 'git push'",
  "yarn add git",
  "legit push",
])("finds no git call in %j", async (command) => {
  expect(await gitLines(command)).toEqual([]);
});

test("resolves aliases as git does", async () => {
  expect(await gitLines("git c -a")).toEqual(["commit|-m|two words|-n|-a"]);
  expect(await gitLines("git quiet; git send -f; git status")).toEqual(["push", "push|-f", "status"]);
  expect(await gitLines("git save 'a b'")).toEqual(["add|-A", "commit|-m|a b"]);
  expect(await gitLines("git -c alias.X='commit -n' x; git loop")).toEqual(["commit|-n", "loop"]);
});

test("follows cd within the shell that it changes", async () => {
  const folders = async (command) => (await read(command)).gitCalls.map(({ cwd }) => cwd);
  expect(await folders("(cd a; git x); git x; cd b && git x; cd -; git -C c -C d x")).toEqual([
    "/repo/a",
    "/repo",
    "/repo/b",
    "/repo/c/d",
  ]);
  expect(await folders("cd a | b; cd a & x=$(cd a); sh -c 'cd a'; git x")).toEqual(["/repo"]);
  expect(await folders("{ cd a; }; eval cd b; pushd /c; git x; popd; env -C d git x; git x")).toEqual([
    "/c",
    "/repo/a/b/d",
    "/repo/a/b",
  ]);
  expect(await folders('cd "$D"; git x; cd a; git x; cd /b; git x')).toEqual([undefined, undefined, "/b"]);
  expect(await folders("if a; then cd b; git x; else git x; fi; git x")).toEqual([
    "/repo/b",
    "/repo",
    undefined,
  ]);
});

test("gathers variables, settings, input and written files", async () => {
  const { gitCalls, calls } = await read(`A=1; B=2; export A C="$x"; (export D=4)
    GIT_CONFIG_KEY_0=Core.HooksPath GIT_CONFIG_VALUE_0=h env E=5 git -c A.b=c --config-env=d.e=E x <<<in >out 2>&1
    { a; } >>log`);
  const [{ call, settings }] = gitCalls;
  expect(Object.keys(call.variables)).toEqual(["A", "C", "GIT_CONFIG_KEY_0", "GIT_CONFIG_VALUE_0", "E"]);
  expect(call.variables.C).toEqual({ text: "$x", known: false });
  expect(settings).toMatchObject({
    "core.hookspath": { text: "h" },
    "a.b": { text: "c" },
    "d.e": { text: "5" },
  });
  expect(call.input).toEqual({ text: "in\n", known: true });
  expect(calls.flatMap(({ writes }) => texts(writes))).toEqual(["out", "log"]);
});

test("a word that only running could tell is not known", async () => {
  const { gitCalls } = await read(
    'git x $a "${b}" "$(date)" *.ts {a,b} "$(cat f)" "$(cat <<E\n$c\nE\n)"; a | xargs git add',
  );
  expect(gitCalls.flatMap(({ args }) => args.map(({ known }) => known))).toEqual(Array(8).fill(false));
});

test("only real comments count", async () => {
  const { comments } = await read(`# one
    a 'x # no' "y # no" b#no \\#no $# \${#x} $((2#1)) <<'#E' # two
# no
#E
    x=$(b # three
    ) && sh -c 'c # four' # five`);
  expect(comments.toSorted()).toEqual(["five", "four", "one", "three", "two"]);
});

test.each(
  [
    ['git commit -m "open', /./],
    ["echo $(if git push)", /./],
    ["sh -c 'git \"'", /./],
    [`echo ${"x".repeat(256 * 1024)}`, /256 KiB/],
    [`${"( ".repeat(40)}a${" )".repeat(40)}`, /nested/],
    [`${"$(".repeat(50_000)}a${")".repeat(50_000)}`, /./],
    [`${"eval ".repeat(50_000)}a`, /./],
    [`${"env ".repeat(50_000)}a`, /./],
    ["git twice", /nested/],
    [`f() { a ${'"$@" '.repeat(9000)}; }; f ${"a ".repeat(9000)}`, /expands/],
    [`f() { cat <<E\n${"$1".repeat(4000)}\nE\n}; f ${"a".repeat(99_000)}`, /expands/],
    [
      Array.from({ length: 25 }, (_, n) => `f${n}() { f${n + 1}; f${n + 1}; };`)
        .concat("f0")
        .join(" "),
      /expands to more than 2 MiB/,
    ],
  ].map(([command, fault]) => [String(command).slice(0, 30), command, fault]),
)("refuses %j", async (_, command, fault) => {
  expect(await read(command)).toMatchObject({ fault: expect.stringMatching(fault), calls: [] });
});

const text = fc.string({ unit: fc.constantFrom(..."ab n\t\n'\"\\$`#*?[]{},~!;&|<>()=é😀"), maxLength: 8 });
const heredocLines = (value) => `${value}\nEOF\n`;
const QUOTINGS = [
  (value) => `'${value.replaceAll("'", "'\\''")}'`,
  (value) => `"${value.replace(/["\\$`]/g, "\\$&")}"`,
  (value) => `"${value.replace(/["$`\\]/g, "")}\\n\\\n"`,
  (value) =>
    `$'${value.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("a", "\\x61").replaceAll("b", "\\142")}'`,
  (value) => `x${value.replace(/[^\w]/gu, "\\$&")}`,
  (value) => `"$(cat <<'EOF'\n${heredocLines(value)})"`,
  (value) => `"$(cat <<-"EOF"\n\t${heredocLines(value)})"`,
  (value) => `"$(cat <<EOF\n${heredocLines(value.replace(/[\\$`]/g, "\\$&"))})"`,
];
const piece = fc.tuple(fc.constantFrom(...QUOTINGS), text).map(([quote, value]) => quote(value));
const word = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));

test("reads the words that bash passes", async () => {
  const words = fc.sample(word, { seed: 6, numRuns: 600 });
  const input = `record() { printf '%s\\0' "$@"; }\n${words.map((one) => `record ${one}\n`).join("")}`;
  const env = { PATH: process.env.PATH, LANG: "C.UTF-8" };
  const passed = execFileSync("bash", [], { input, cwd: tempDir(), env }).toString().split("\0").slice(0, -1);
  expect(passed).toHaveLength(words.length);
  for (const [at, one] of words.entries()) {
    expect((await read(`record ${one}`)).calls.at(-1)?.args, one).toEqual([
      { text: passed[at], known: true },
    ]);
  }
});

test("any text gives calls or a fault", async () => {
  const unit = fc.constantFrom(
    ..."git |sh -c |eval |cd |env |$(|)|(|'|\"|`|\\|\n|<<E|E|#|;|&&|{ |}|${|$((|if |fi|f()|x=".split("|"),
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, maxLength: 14 }), async (command) => {
      const { calls, gitCalls, fault } = await read(command);
      expect(gitCalls.every(({ call }) => calls.includes(call))).toBe(true);
      if (fault !== undefined) expect(calls).toEqual([]);
    }),
    { seed: 6, numRuns: 2000 },
  );
});
