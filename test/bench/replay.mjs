// A replay of 1,000 commits beside one pre-commit run under the same policy.
import { execFileSync } from "node:child_process";
import { configure, emptyResultCache, vinaya } from "./hooks.mjs";
import { gitProcesses, timeOnce } from "./measure.mjs";
import { env, sh, sourcePath, write } from "./repos.mjs";

const COMMITS = 1000;
const FILES = 5000;
const PACKS = { packs: { hygiene: true, "conventional-commit": true } };

/** Each commit edits one to eight source files. Some add, rename or delete one too, or edit a doc or JSON. */
function addHistory(cwd) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const put = (path, text) => `M 100644 inline ${path}\n${data(text)}`;
  const source = (file, version) =>
    [...Array(40).keys()]
      .map((line) => `export const v${file}_${line} = ${line === 7 ? version : line};\n`)
      .join("");
  const added = (n) => sourcePath((n * 37) % FILES).replace(/f\d+/, `new${n}`);
  const commits = [...Array(COMMITS).keys()].map((n) => {
    const edited = [...Array(1 + (n % 8)).keys()].map((k) => (n * 613 + k * (k < 3 ? 1 : 211)) % FILES);
    return [
      `commit refs/heads/past\ncommitter Bench <bench@example.com> ${1_700_000_000 + n * 3600} +0000\n`,
      data(`fix(p${n % 10}): correct value ${n}\n\nThe old one was taken from a draft of the price list.\n`),
      n === 0 ? "from refs/heads/work^0\n" : "",
      ...edited.map((file) => put(sourcePath(file), source(file, 100 + n))),
      n % 5 === 0 ? put(added(n), source(FILES + n, 0)) : "",
      n % 40 === 12 ? `R ${added(n - 7)} ${added(n - 7).replace("new", "moved")}\n` : "",
      n % 40 === 32 ? `D ${added(n - 7)}\n` : "",
      n % 7 === 0
        ? put(`docs/page${n % 30}.md`, `# Prices\n\n${"They are kept in cents.\n".repeat(40 + n / 7)}`)
        : "",
      n % 11 === 0 ? put("config/prices.json", JSON.stringify({ version: n })) : "",
    ].join("");
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd, env, input: commits.join("") });
  sh(cwd, "git repack -adq");
}

function replaying(cwd, { cold }) {
  return {
    name: "vinaya replay",
    command: ["vinaya", "replay", `past~${COMMITS}..past`],
    cwd,
    env,
    before: cold ? () => emptyResultCache(cwd) : undefined,
    verify(output) {
      if (!output.includes(`; ${COMMITS} passed`) || output.includes("from the cache") === cold)
        throw new Error(`The replay did not do its work:\n${output}`);
    },
  };
}

export async function replayRows(row, cwd) {
  const pace = { rounds: Number(process.env.ROUNDS ?? 7), warmups: 3 };
  const hook = (cold) => {
    const plan = JSON.parse(sh(cwd, "vinaya check --plan --json --stage pre-commit --local --skip-full"));
    const count = plan.data.checks.filter(({ skipReason }) => !skipReason).length;
    // The hook's own shelf is enough to make it cold, and a warm replay must keep the rest.
    const before = cold
      ? () => emptyResultCache(cwd)
      : () => void sh(cwd, "rm -f .git/vinaya/cache/*/built-in");
    return { ...vinaya(cwd, `${count} passed`, { name: "one pre-commit run" }), before };
  };
  configure(cwd, "true", { withCoreChecks: true });
  addHistory(cwd);
  const cold = replaying(cwd, { cold: true });
  await row("Replay of 1,000 commits, 5,000 files, the core checks, cold", [cold, hook(true)], pace);
  timeOnce(cold);
  await row("The same again, cached", [replaying(cwd, { cold: false }), hook(false)], pace);

  write(cwd, { "vinaya.config.yaml": JSON.stringify(PACKS) });
  sh(
    cwd,
    "git commit -qnm 'Add packs' -- vinaya.config.yaml && git update-ref refs/remotes/origin/main HEAD",
  );
  await row("The same, cold, with `hygiene` and `conventional-commit`", [cold, hook(true)], pace);
  console.log(`| Git processes in that replay | ${gitProcesses(cold)} | | |`);
}
