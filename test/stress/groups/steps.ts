// A random moment seldom falls between two calls that follow each other at once. These signals fall only there.
import { join } from "node:path";
import { projectRoot } from "../../support/repo.js";
import { aftermath } from "../aftermath.js";
import { combination, Dice } from "../dice.js";
import type { Group } from "../play.js";
import { run } from "../processes.js";
import { beginWork, openShop } from "../shop.js";

const NODE_OPTIONS = `--require "${join(projectRoot, "test/stress/groups/at-step.cjs")}"`;

export const steps: Group = {
  name: "steps",
  count: 80,
  lanes: 2,
  async open() {
    const repo = await openShop();
    const lengths = new Map();
    await repo.git(...(await beginWork(repo, new Dice("first"))).line.slice(1));
    async function lengthOf(all: boolean): Promise<number> {
      if (!lengths.has(all)) {
        const { line } = await beginWork(repo, new Dice(`undisturbed ${all}`), { all });
        const ended = await run(repo, line, { NODE_OPTIONS, STRESS_STEP: "none" });
        lengths.set(all, Number(/Steps: (\d+)/.exec(ended.all)[1]));
      }
      return lengths.get(all);
    }

    return async (dice, number) => {
      const [name, target] = combination(number, ["SIGKILL", "SIGINT"], ["group", "alone"]);
      const all = dice.oneIn(3);
      const step = dice.below(await lengthOf(all));
      const work = await beginWork(repo, dice, { bad: dice.oneIn(4), all });
      const ended = await run(repo, work.line, { NODE_OPTIONS, STRESS_STEP: `${step} ${name} ${target}` });
      const killed = name === "SIGKILL";
      const renaming = /Struck before (renameSync .*\/\.git\/\.vinaya|unlinkSync .*\.lock)/.test(ended.all);
      const mayLeaveGitLock = killed && (renaming || (target === "group" && all));
      const { breaches, seen } = await aftermath(repo, work, ended, { killed, mayLeaveGitLock });
      return {
        what: `${name} (${target}) at step ${step} of ${work.line.join(" ")}\n${ended.all}`,
        breaches,
        seen: [ended.all.includes("Struck before") ? "struck" : "too late", ...seen],
      };
    };
  },
};
