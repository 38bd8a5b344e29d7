// `vinaya memory recall` beside plain `git log`, on long histories.
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { gitProcesses } from "./measure.mjs";
import { env, sandbox, sh, sourcePath } from "./repos.mjs";

const AREAS = ["queue", "billing", "export", "search", "login", "mailer", "cache"];
const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** Three in ten have memory, of which one in a hundred speaks of jitter and one in ten is superseded. */
const hasMemory = (n) => n % 10 >= 7;
const hasJitter = (n) => n % 1000 === 7 || n % 1000 === 8 || n % 1000 === 509;
const supersedes = (n) => (n >= 100 && n % 100 < 3 ? n - 93 + 10 * (n % 100) : undefined);
/** Of every twenty commits, three are made on a side branch and the next merges them. */
const isOnSide = (n) => n % 20 >= 13 && n % 20 <= 15;

function message(n) {
  const area = AREAS[n % AREAS.length];
  const trailers = [
    hasMemory(n) &&
      `Decision: keep the ${area} limit in the worker, which already owns the lease,\n  and let callers pass a deadline for case ${n}`,
    hasMemory(n) && n % 2 === 0 && `Learning: the ${area} service counts a timeout as an attempt`,
    hasJitter(n) && "Gotcha: without jitter all clients come back in the same second",
    supersedes(n) && `Supersedes: PR #${supersedes(n)}`,
    n % 3 === 0 && "Co-authored-by: Ivo Marsh <ivo@example.com>",
  ].filter(Boolean);
  return `fix(${area}): handle case ${n} without losing a row (#${n})

Requests of kind ${n} reached the ${area} service twice when the first
reply was slow, so customers saw their order doubled. The worker now
checks the ledger before it sends, and the test covers a late reply.
${trailers.length > 0 ? `\n${trailers.join("\n")}\n` : ""}`;
}

function commit(n) {
  const isMerge = n % 20 === 16;
  const parents = isMerge ? [n - 4, n - 1] : [n - 1];
  const person = `Bench <bench@example.com> ${1_500_000_000 + n * 600} +0100`;
  return [
    `commit refs/heads/${isOnSide(n) ? "side" : "main"}\nmark :${n}\nauthor ${person}\ncommitter ${person}\n`,
    data(isMerge ? `Merge pull request #${n} from acme/side\n\nHandle case ${n}\n` : message(n)),
    n === 1 ? "" : parents.map((parent, at) => `${at === 0 ? "from" : "merge"} :${parent}\n`).join(""),
    `M 100644 inline ${sourcePath(n % 100)}\n${data(`export const kind = ${n};\n`)}`,
  ].join("");
}

function history(count) {
  const file = openSync(join(sandbox, "history"), "w");
  for (let n = 1; n <= count; n++) writeSync(file, commit(n));
  closeSync(file);
  const cwd = join(sandbox, `recall-${count}`);
  sh(sandbox, `git init -q -b main recall-${count}`);
  sh(cwd, "git fast-import --quiet <../history && git reset -q --hard");
  return { cwd, count };
}

function recall({ cwd, count }, name = "vinaya", match = "jitter") {
  return {
    name,
    command: ["vinaya", "memory", "recall", "--match", match],
    cwd,
    env,
    verify(output) {
      // Of the three that match in each thousand, the first is superseded.
      const [found, expected] = [output.match(/^### /gm)?.length, (count / 1000) * 2];
      if (found !== expected) throw new Error(`Expected ${expected} records, and got ${found}.`);
    },
  };
}

/** Its output is thrown away, which is the least that reading the history can cost. */
const log = ({ cwd }) => ({ name: "git log", command: ["sh", "-c", "exec git log >/dev/null"], cwd, env });

export async function recallRows(row) {
  const [small, large] = [history(20_000), history(200_000)];
  await row("`memory recall --match`, 20,000 commits", [recall(small), log(small)]);
  await row("The same, with an expression that makes it read every record", [
    recall(small, "vinaya", "(jit+er).*second$"),
    log(small),
  ]);
  const slow = { rounds: 5, warmups: 1 };
  await row("A word again, 200,000 commits", [recall(large), log(large)], slow);
  const both = [recall(large, "200,000 commits"), recall(small, "20,000 commits")];
  await row("Ten times the history", both, { ...slow, memory: false });
  console.log(`| Git processes for those | ${both.map(gitProcesses).join(" | ")} | |`);
}
