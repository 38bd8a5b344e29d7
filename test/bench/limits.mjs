// Each kind of input at its usual size, at ten times that, and far past its limit.
import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { peakMemory, summarise } from "./measure.mjs";
import { env, makeRepo, sandbox, sh, sourcePath, write } from "./repos.mjs";

const HUGE_MB = Number(process.env.HUGE_MB ?? 200);
const ROUNDS = Math.min(Number(process.env.ROUNDS ?? 3), 3);
const MOST_MB = 512;
const MOST_REFUSAL_MS = 5000;
const MOST_GROWTH = 10;

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");
const prose = (lines) => times(lines, (n) => `Orders of kind ${n} were priced without their discount.\n`);
const CHECK = "vinaya check --no-cache --staged";
const MESSAGE = "vinaya check --no-cache conventional-commit --message-file ../input";
const CONFIG = "vinaya.config.yaml";
const CONTEXT = ".claude/session-context/2026-01-05-pricing.md";
const call = (input) => JSON.stringify({ hook_event_name: "PreToolUse", ...input });
const agent = {
  file: "../input",
  config: "packs: { agent-guard: true }\n",
  run: "vinaya agent hook <../input",
};

/**
 * `make(n)` gives the content of `file` for `n` units, of which `usual` are usual. Past the limit the file is
 * `past()`, or else hundreds of megabytes of `make`'s text. `run` then prints `refusal`, and `done` otherwise.
 */
const KINDS = [
  {
    name: "A config: checks",
    usual: 50,
    file: CONFIG,
    make: (n) =>
      `checks:\n${times(n, (at) => `  team/c${at}: { run: "lint {files}", include: "p${at}/**" }\n`)}`,
    run: `${CHECK} --all --plan`,
    done: "team/c49",
    refusal: "config-too-large",
  },
  {
    name: "A config: aliases",
    usual: 50,
    file: CONFIG,
    make: (n) => `checks:\n  team/a: &a { run: lint }\n${times(n, (at) => `  team/c${at}: *a\n`)}`,
    past: () => `k0: &k0 x\n${times(30, (at) => `k${at + 1}: &k${at + 1} [${`*k${at}, `.repeat(9)}]\n`)}`,
    run: `${CHECK} --all --plan`,
    done: "team/c49",
    refusal: "config-too-large",
  },
  {
    name: "A config: list entries",
    usual: 100,
    file: CONFIG,
    make: (n) => `principals: [${times(n, (at) => `user${at},`)}]\n`,
    past: () => `principals: [${"a,".repeat(500_000)}]\n`,
    run: `${CHECK} --all --plan`,
    done: "doc-coverage",
    refusal: "config-too-large",
  },
  {
    name: "A glob: stars",
    usual: 3,
    file: CONFIG,
    files: { [`${"a".repeat(200)}.ts`]: "" },
    make: (n) => `checks:\n  team/a: { run: "true {files}", include: "${"*a".repeat(n)}*b" }\n`,
    past: () => `checks:\n  team/a: { run: "true {files}", include: "${"*a".repeat(100_000)}" }\n`,
    run: `${CHECK} team/a`,
    done: "1 skipped",
    refusal: "config-wrong-value",
  },
  {
    name: "`doc-owners`: bindings",
    usual: 100,
    file: ".vinaya/doc-owners",
    make: (n) => `src/** docs/missing.md\n${times(n - 1, (at) => `lib/p${at}/** docs/p${at}.md\n`)}`,
    run: `${CHECK} doc-coverage`,
    done: "doc-not-found",
    refusal: "doc-owners-invalid",
  },
  {
    name: "A shard list: tests",
    usual: 1000,
    file: "apps/cli/tests/ci-shards/shard-1.txt",
    files: { "apps/cli/new.test.ts": "" },
    make: (n) => times(n, (at) => `tests/d${at % 40}/case${at}.test.ts\n`),
    run: `${CHECK} ci-shard-coverage`,
    done: "test-not-sharded",
    refusal: "shard-list-invalid",
  },
  {
    name: "The Changesets config: names",
    usual: 100,
    file: ".changeset/config.json",
    files: { "package.json": '{ "name": "p0", "files": ["src"] }' },
    make: (n) => JSON.stringify({ fixed: [Array.from({ length: n }, (_, at) => `p${at}`)] }),
    run: `${CHECK} changeset-coverage`,
    done: "changeset-missing",
    refusal: "changesets-config-invalid",
  },
  {
    name: "A pull request's body: lines",
    usual: 100,
    file: "../input",
    make: (n) => `## Summary\n\n${prose(n)}`,
    run: "PR_BODY_FILE=../input vinaya check --no-cache pr-report-density",
    done: /1 (passed|failed)/,
    refusal: "body-too-large",
  },
  {
    name: "A commit message: lines",
    usual: 30,
    file: "../input",
    config: "packs: { conventional-commit: true }\n",
    make: (n) => `fix: price orders\n\n${prose(n)}`,
    run: MESSAGE,
    done: "1 passed",
    refusal: "message-too-large",
  },
  {
    name: "A memory entry: lines",
    usual: 100,
    file: "docs/memory/pricing.md",
    config: "packs: { memory: true }\n",
    make: (n) => `---\nname: pricing\ndescription: How orders are priced\ntype: gotcha\n---\n\n${prose(n)}`,
    run: "vinaya memory index",
    done: /Rewrote the index|index is up to date/,
    refusal: "bad-front-matter",
  },
  {
    name: "A context file: lines",
    usual: 100,
    file: CONTEXT,
    config: "packs: { work-session: true }\n",
    make: (n) => `# Pricing\n\n## Next Steps\n\n${times(n, (at) => `- Price orders of kind ${at}\n`)}`,
    setUp: "vinaya init --yes",
    run: "rm -rf .git/vinaya/session*; vinaya session start",
    done: "Price orders of kind 0",
    refusal: "context-unreadable",
  },
  {
    ...agent,
    name: "An agent's call: lines written",
    usual: 1000,
    make: (n) => call({ tool_name: "Write", tool_input: { file_path: CONFIG, content: prose(n) } }),
    done: "protected-files",
    refusal: "larger than 16 MiB",
  },
  {
    ...agent,
    name: "An agent's shell command: steps",
    usual: 20,
    make: (n) =>
      call({ tool_name: "Bash", tool_input: { command: `${"git diff | wc -l; ".repeat(n)}git commit -n` } }),
    past: () => call({ tool_name: "Bash", tool_input: { command: "git diff | wc -l; ".repeat(800_000) } }),
    done: "denied",
    refusal: "command-too-large",
  },
  {
    name: "A check's output: lines",
    usual: 10_000,
    file: "../input",
    config: "checks:\n  team/loud: { run: 'cat ../input >&2; exit 1', shell: true, inPlace: true }\n",
    make: prose,
    run: `${CHECK} team/loud --json`,
    done: "Orders of kind 0",
    refusal: "characters left out",
  },
  {
    name: "A check's findings",
    usual: 100,
    file: "../input",
    config: "checks:\n  team/loud: { run: 'cat ../input >&2; exit 1', shell: true, inPlace: true }\n",
    make: (n) => times(n, (at) => `${JSON.stringify(finding(at))}\n`),
    run: `${CHECK} team/loud`,
    done: "Kind 0",
    refusal: "more findings left out",
    // Every finding is still read, since the last may decide the verdict.
    mostMs: 15_000,
  },
  {
    name: "A shard's report: findings",
    usual: 100,
    file: "../input",
    make(n, cwd) {
      const report = JSON.parse(sh(cwd, "vinaya check exec-bits --stage ci --shard 1/1 --format json"));
      const errors = Array.from({ length: n }, (_, at) => finding(at));
      Object.assign(report.data.checks[0], { status: "fail", refuses: true, errors });
      return JSON.stringify(report);
    },
    run: "vinaya verdict ../input",
    done: "Kind 0",
    refusal: "are over 32 MiB",
  },
];

function finding(n) {
  const texts = { message: `Kind ${n} has no price.`, agent_recovery_prompt: "Give it one." };
  return { schema: 1, check: "team/loud", severity: "error", ...texts, file: sourcePath(0), line: n + 1 };
}

/** Leaves only this kind's files staged, with `content` repeated until the file has `leastBytes`. */
function place(cwd, { file, files, config, setUp = "true" }, content, leastBytes = 0) {
  sh(cwd, "git reset -q --hard && git clean -qdf");
  write(cwd, {
    ...files,
    ...(config && { [CONFIG]: config }),
    [file]: content,
    [sourcePath(0)]: "edited();\n",
  });
  const block = content.repeat(Math.ceil(2 ** 22 / content.length));
  for (let size = 0; size < leastBytes; size += block.length) appendFileSync(join(cwd, file), block);
  sh(cwd, `git -c core.compression=1 add -A && ${setUp}`);
}

async function measure(cwd, { name, run }, expected, rounds, warmups) {
  const command = ["sh", "-c", run];
  const samples = Array.from({ length: warmups + rounds }, () => {
    const started = performance.now();
    const { stdout, stderr } = spawnSync("sh", command.slice(1), {
      cwd,
      env,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    const ms = performance.now() - started;
    if (!(stdout + stderr).match(expected))
      throw new Error(`${name}: expected ${expected} in:\n${(stdout + stderr).slice(0, 2000)}`);
    return ms;
  });
  const { own } = await peakMemory({ command, cwd, env }, 1);
  return { ms: summarise(samples.slice(warmups)).median, mb: own };
}

export async function limitRows() {
  const cwd = makeRepo("limits", 100);
  const cell = ({ ms, mb }) => `${ms.toFixed(0)} ms, ${mb.toFixed(0)} MB`;
  console.log("\n| Input | Usual | Ten times that | Past the limit | Within bounds |\n|---|---|---|---|---|");
  for (const kind of KINDS.filter(({ name }) => name.match(process.env.KIND ?? ""))) {
    const sized = (count, warmups) => {
      place(cwd, kind, kind.make(count, cwd));
      return measure(cwd, kind, kind.done, ROUNDS, warmups);
    };
    const usual = await sized(kind.usual, 1);
    const tenfold = await sized(10 * kind.usual, 0);
    const content = kind.past?.() ?? kind.make(kind.usual, cwd);
    place(cwd, kind, content, kind.past ? 0 : HUGE_MB * 1e6);
    const past = await measure(cwd, kind, kind.refusal, 1, 0);

    const { mostMs = MOST_REFUSAL_MS } = kind;
    const missed = [
      tenfold.ms > MOST_GROWTH * usual.ms && "time grew faster than the input",
      tenfold.mb > MOST_GROWTH * usual.mb && "memory grew faster than the input",
      past.ms > mostMs && `over ${mostMs} ms past the limit`,
      Math.max(tenfold.mb, past.mb) > MOST_MB && `over ${MOST_MB} MB`,
    ].filter(Boolean);
    if (missed.length > 0) process.exitCode = 1;
    const size = kind.past ? `${Math.ceil(content.length / 1000).toLocaleString("en")} kB` : `${HUGE_MB} MB`;
    const cells = [
      `${kind.usual.toLocaleString("en")}: ${cell(usual)}`,
      cell(tenfold),
      `${size}: ${cell(past)}`,
    ];
    console.log(
      `| ${kind.name} | ${cells.join(" | ")} | ${missed.length > 0 ? `No: ${missed.join("; ")}` : "Yes"} |`,
    );
  }
  rmSync(join(sandbox, "input"), { force: true });
}
