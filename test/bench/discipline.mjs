// The pack commit-discipline on a long range, in which every commit needs every rule.
import { gitProcesses } from "./measure.mjs";
import { env, makeRepo, sandbox, sh, sourcePath, write } from "./repos.mjs";

const CHECKS = ["commit-subject", "commit-body", "ai-coauthor", "conflict-markers", "wip-push"];
const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;

function commit(n) {
  const spec = `test/d${n % 40}/case${n}.test.ts`;
  const message = `Cover case ${n}

Orders of kind ${n} were priced as if they had no discount,
and customers paid too much.

Slice: pricing + view + spec
Tests: ${spec}, ${sourcePath(999 - (n % 500))}
Red-then-green: ${spec}:1 # prices kind ${n}
Visual: shots/${n}.png
Verified: red-then-green
`;
  const files = {
    [sourcePath(n % 500)]: `export const kind = ${n};\n`.repeat(40),
    [`views/v${n % 50}.tsx`]: `export const view = ${n};\n`,
    [spec]: `it("prices kind ${n}", () => {});\n`,
  };
  return [
    `commit refs/heads/work\ncommitter Bench <bench@example.com> ${1_700_000_000 + n} +0000\n${data(message)}`,
    n === 0 ? "from refs/heads/main\n" : "",
    ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ].join("");
}

function range(count) {
  const config = { "vinaya.config.yaml": "packs: { commit-discipline: true }\n" };
  const cwd = makeRepo(`discipline-${count}`, 1000, config);
  write(sandbox, { history: [...Array(count).keys()].map(commit).join("\n") });
  sh(cwd, "git fast-import --quiet <../history && git reset -q --hard");
  return {
    name: `${count.toLocaleString("en")} commits`,
    command: ["vinaya", "check", ...CHECKS, "--stage", "ci", "--base", "origin/main"],
    cwd,
    env,
    verify(output) {
      if (!output.includes(`ok; ${CHECKS.length} passed (`))
        throw new Error(`Expected a clean pass:\n${output}`);
    },
  };
}

export async function discipline(row) {
  const ranges = [range(1000), range(100)];
  await row("`commit-discipline` in CI, with the full schema in each commit", ranges, {
    rounds: 7,
    warmups: 2,
  });
  console.log(`| Git processes for those | ${ranges.map(gitProcesses).join(" | ")} | |`);
}
