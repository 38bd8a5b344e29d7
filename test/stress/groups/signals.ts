import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { aftermath } from "../aftermath.js";
import { combination, Dice } from "../dice.js";
import type { Group, Played } from "../play.js";
import { signal, start } from "../processes.js";
import { beginWork, openShop, userCache } from "../shop.js";

/** The length of a commit is measured anew this often, since the machine's load changes. */
const MEASURE_EVERY = 10;

const isVinaya = ({ line }) => /^\S*node \S*vinaya check /.test(line);

export const signals: Group = {
  name: "signals",
  count: 500,
  lanes: 2,
  async open() {
    const repo = await openShop();
    let [played, lengthMs] = [0, 0];
    async function measure() {
      const work = await beginWork(repo, new Dice(`undisturbed ${played} ${lengthMs}`));
      const began = performance.now();
      await repo.git(...work.line.slice(1));
      lengthMs = performance.now() - began;
    }
    // The first commit also compiles the policy and makes the scratch checkout.
    await measure();

    async function play(dice: Dice, number: number, triesLeft: number): Promise<Played> {
      const [name, target] = combination(number, ["SIGKILL", "SIGINT"], ["the group", "Vinaya alone"]);
      const [moment, cold] = [dice.fraction(), dice.oneIn(8)];
      const work = await beginWork(repo, dice, { bad: dice.oneIn(4), all: dice.oneIn(6) });
      for (const folder of cold ? [repo.path(".git/vinaya"), join(userCache(repo), "scratch")] : [])
        rmSync(folder, { recursive: true, force: true });

      const began = performance.now();
      const commit = start(repo, work.line);
      await Promise.race([sleep(moment * lengthMs), commit.exited]);
      let vinaya = commit.alive().find(isVinaya);
      while (target === "Vinaya alone" && vinaya === undefined && commit.running()) {
        await sleep(2);
        vinaya = commit.alive().find(isVinaya);
      }
      const pid = target === "the group" ? -commit.pid : vinaya?.pid;
      const sent = commit.running() && pid !== undefined && signal(pid, name);
      const atMs = performance.now() - began;
      const ended = await commit.finish();

      const killed = name === "SIGKILL";
      // `git commit` holds locks of its own before and after the hooks, and with -a all along.
      const mayLeaveGitLock = killed && target === "the group" && (!vinaya || work.line.includes("-a"));
      const { breaches, seen } = await aftermath(repo, work, ended, { killed, mayLeaveGitLock });
      if (!sent && triesLeft > 0 && breaches.length === 0) {
        // The commit was over first, so it was an undisturbed one, and a better measure.
        lengthMs = atMs;
        return play(dice, number, triesLeft - 1);
      }
      return {
        what: `${name} to ${target}, ${Math.round(atMs)} ms into ${work.line.join(" ")}\n${ended.all}`,
        breaches,
        seen: [
          sent && ended.exitCode !== 0 && "stopped mid-run",
          sent && vinaya !== undefined && "sent while Vinaya ran",
          !sent && "too late",
          ...seen,
        ],
      };
    }
    return async (dice, number) => {
      if (played++ % MEASURE_EVERY === 0) await measure();
      return play(dice, number, 3);
    };
  },
};
