// `npm run bench [-- <group>...]`: Vinaya beside its peers. The groups are start, push, small, large, growth, agent, discipline, messages, recall, replay, report, day and limits.
import { appendFileSync, rmSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { agentRows } from "./agent.mjs";
import { AT_COMMIT } from "./core-checks.mjs";
import { DAY_FILES, workingDays } from "./day.mjs";
import { discipline } from "./discipline.mjs";
import { configure, peersAt, proveRuns, vinaya } from "./hooks.mjs";
import { limitRows } from "./limits.mjs";
import { peakMemory, race } from "./measure.mjs";
import { messages } from "./messages.mjs";
import { installPeers, VERSIONS } from "./peers.mjs";
import { pushes, startForge, workspaceFiles } from "./push.mjs";
import { recallRows } from "./recall.mjs";
import { replayRows } from "./replay.mjs";
import { reportRows } from "./report.mjs";
import { env, makeRepo, sandbox, sh, sourcePath, stageEdits, write } from "./repos.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 21);
const made = new Map();
const lazily = (key, make) => (made.has(key) ? made : made.set(key, make())).get(key);
const peers = () => lazily("peers", installPeers);

function repoOf(count, changed = 20, name = `files-${count}-${changed}`, files = {}) {
  return lazily(name, () => {
    const cwd = makeRepo(name, count, files);
    sh(
      cwd,
      "vinaya init --yes && rm vinaya.config.yaml && git add -A && git commit -qnm 'Set up' && git push -q --no-verify origin HEAD:main",
    );
    stageEdits(cwd, count, changed);
    return cwd;
  });
}

async function memoryOf(contestant, rounds) {
  const { total, own } = await peakMemory(contestant, rounds < 10 ? 1 : 3);
  return `, ${total.toFixed(0)} MB${contestant.verify ? ` (largest ${own.toFixed(0)})` : ""}`;
}

/** Prints a row: the first contestant against the fastest of the others. */
async function row(work, [ours, ...others], { rounds = ROUNDS, warmups, memory = true } = {}) {
  // Every row starts from the code cache that its own warm-up runs make.
  rmSync(join(sandbox, ".cache/vinaya/code"), { recursive: true, force: true });
  const times = race([ours, ...others], { rounds, warmups });
  const cells = [];
  for (const contestant of [ours, ...others]) {
    const { median, low, high } = times[contestant.name];
    const [ms, from, to] = [median, low, high].map((value) => value.toFixed(0));
    cells.push(
      `${contestant.name}: ${ms} ms (${from}–${to})${memory ? await memoryOf(contestant, rounds) : ""}`,
    );
  }
  const ratio = times[ours.name].median / Math.min(...others.map(({ name }) => times[name].median));
  console.log(`| ${work} | ${cells[0]} | ${cells.slice(1).join("<br>")} | ${ratio.toFixed(2)} |`);
}

const groups = {
  async start() {
    const cwd = repoOf(5000, 20, "no-config");
    await row("The installed pre-commit hook with no config, cold, 5,000 files", [
      vinaya(cwd, `${AT_COMMIT} passed`),
      { name: "node -e 0", command: ["node", "-e", "0"], cwd, env },
    ]);
  },

  async push() {
    const forge = await startForge();
    const plain = repoOf(5000, 20, "push");
    const workspace = repoOf(5000, 20, "push-workspace", workspaceFiles(5000));
    const node = { name: "node -e 0", command: ["node", "-e", "0"], cwd: plain, env };
    const push = (cwd, options) => pushes(cwd, forge, options);
    await row("The installed pre-push hook with no config, 5,000 files, 20 changed", [push(plain), node]);
    await row("The same, with the token from `gh`", [push(plain, { gh: true }), node]);
    await row("The same, in a workspace where 1,000 files read a file", [push(workspace), node]);
    await row("The first push, with an empty cache", [push(plain, { cold: true }), node]);
    console.log(`| Forge requests for each of those pushes | ${[...forge.counts].join(", ")} | | |`);
    await row(
      "A push to a forge that never answers",
      [push(plain, { name: "offline", silent: true }), push(plain, { name: "online" })],
      { rounds: Math.min(ROUNDS, 5), warmups: 3, memory: false },
    );
    await forge.stop();
  },

  async small() {
    const cwd = repoOf(5000);
    const { lefthook, prek, "lint-staged": lintStaged } = peersAt(cwd, peers());
    proveRuns(cwd, [vinaya(cwd, "10 passed"), lefthook, prek, lintStaged], 20);

    write(sandbox, {
      "one-git-call.cjs":
        'require("node:child_process").execFileSync("git", ["diff", "--cached", "--name-only", "-z"]);\n',
    });
    configure(cwd, `node ${join(sandbox, "one-git-call.cjs")}`, { withCoreChecks: true });
    await row(`The ${AT_COMMIT} built-in checks, cold, 5,000 files; the peer runs ten Node scripts`, [
      vinaya(cwd, `${AT_COMMIT} passed`),
      lefthook,
    ]);
    await row("The same run again, cached", [
      vinaya(cwd, `${AT_COMMIT} passed, ${AT_COMMIT} from the cache`, { cold: false }),
      lefthook,
    ]);
    configure(cwd, "true", { ending: "py" });
    await row("Ten commands, none matching, 5,000 files", [vinaya(cwd, "10 skipped"), lefthook]);
    configure(cwd, "true");
    await row("Ten `true {files}`, 5,000 files", [vinaya(cwd, "10 passed"), lintStaged]);
    await row("The same, against the native tools", [vinaya(cwd, "10 passed"), lefthook, prek]);
  },

  async large() {
    const cwd = repoOf(50_000);
    const { lefthook, prek } = peersAt(cwd, peers());
    const all = [vinaya(cwd, "10 passed"), lefthook, prek];
    proveRuns(cwd, all, 20);
    configure(cwd, "true");
    await row("Ten `true {files}`, 50,000 files", all);
    appendFileSync(join(cwd, sourcePath(0)), "export const unstaged = true;\n");
    proveRuns(cwd, all, 20);
    configure(cwd, "true");
    // Each start gets new staged content, as each commit would, so that the scratch checkout has to follow.
    const restage = () => sh(cwd, `echo '// More.' >>${sourcePath(2500)} && git add ${sourcePath(2500)}`);
    await row(
      "The same, with a partly staged file and a warm scratch checkout",
      all.map((one) => ({ ...one, before: restage })),
    );
    sh(cwd, `git checkout -q -- ${sourcePath(0)}`);
  },

  async growth() {
    const compare = async (work, sizes, rounds) => {
      for (const [what, expected, withCoreChecks] of [
        ["built-in checks", `${AT_COMMIT} passed`, true],
        ["ten `true {files}`", "10 passed", false],
      ]) {
        const contestants = sizes.map(([name, count, changed]) => {
          const cwd = repoOf(count, changed);
          configure(cwd, "true", { withCoreChecks });
          return vinaya(cwd, expected, { name });
        });
        await row(`${work}: ${what}`, contestants, { rounds });
      }
    };
    await compare(
      "Ten times the repository",
      [
        ["50,000 files", 50_000, 20],
        ["5,000 files", 5000, 20],
      ],
      ROUNDS,
    );
    await compare(
      "Ten times the change",
      [
        ["20,000 changed", 20_000, 20_000],
        ["2,000 changed", 20_000, 2000],
      ],
      7,
    );
  },

  messages: () => messages(row, peers()),

  discipline: () => discipline(row),

  recall: () => recallRows(row),

  replay: () => replayRows(row, repoOf(5000, 20, "replay")),

  report: () => reportRows(row),

  agent: () => agentRows(row, repoOf(5000, 20, "agent")),

  async day() {
    for (const [what, upstream] of [
      ["a doc", "docs/notes.md"],
      ["a source file", sourcePath(DAY_FILES - 1)],
    ]) {
      await row(`A working day; the rebase brings in ${what}`, workingDays(peers(), upstream), {
        rounds: 5,
        warmups: 1,
        memory: false,
      });
    }
  },

  limits: limitRows,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups);
const unknown = chosen.find((name) => !(name in groups));
if (unknown !== undefined) {
  console.error(`There is no group "${unknown}". Choose from: ${Object.keys(groups).join(", ")}`);
  process.exit(2);
}
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${process.platform}`,
);
console.log(`Node ${process.version}, ${sh(sandbox, "git --version").trim()}`);
console.log(
  `${Object.entries(VERSIONS)
    .map((pair) => pair.join(" "))
    .join(", ")}\n`,
);
if (chosen[0] !== "limits")
  console.log("| Work | Median (quartiles), peak memory | Beside | Ratio |\n|---|---|---|---|");
for (const name of chosen) await groups[name]();
