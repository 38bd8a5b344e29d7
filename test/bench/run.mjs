// `npm run bench`: the pre-commit hook with no config, beside an empty Node.
import { cpus, totalmem } from "node:os";
import { peakMemory, race } from "./measure.mjs";
import { env, makeRepo, sh, stageEdits } from "./repos.mjs";

const cwd = makeRepo("default", 5000);
sh(cwd, "vinaya init --yes && rm vinaya.config.yaml");
stageEdits(cwd, 5000, 20);

const node = { name: "node -e 0", command: ["node", "-e", "0"], cwd, env };
const hook = {
  name: "pre-commit hook",
  command: [".git/hooks/pre-commit"],
  cwd,
  env,
  verify(output) {
    if (!output.includes("11 passed")) throw new Error(`The hook did not run its checks:\n${output}`);
  },
};

const rounds = 40;
const times = race([node, hook], { rounds });
console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
console.log(`Node ${process.version}, ${sh(cwd, "git --version").trim()}, ${rounds} rounds\n`);
for (const contestant of [node, hook]) {
  const { median, low, high } = times[contestant.name];
  const { total } = await peakMemory(contestant);
  const ratio = (median / times[node.name].median).toFixed(1);
  console.log(
    `${contestant.name.padEnd(16)} ${median.toFixed(0)} ms (${low.toFixed(0)} to ${high.toFixed(0)})  ${ratio} ×  ${total.toFixed(0)} MB`,
  );
}
