import { join } from "node:path";
import { start } from "../../support/process.js";
import { COMMIT, projectRoot, tempDir } from "../../support/repo.js";
import { combination, Dice } from "../dice.js";
import { crashes, inspect, nextRun, strayFiles, tornEvents } from "../invariants.js";
import { breach, type Group } from "../play.js";
import { run } from "../processes.js";
import { beginWork, must, openShop, userCache } from "../shop.js";

const SCRIPT = join(projectRoot, "test/stress/groups/small-disk.sh");

/** Each folder, with about as many pages and files as a commit adds to it. */
const PLACES = [
  ["the git dir", "repo/.git", 30],
  ["the work tree", "repo", 6],
  ["TMPDIR", "tmp", 14],
  ["HOME", "home", 50],
];

/** Mostly full, since a full disk can strike at any write. */
const LACKS = ["pages", "read-only", "files", "pages", "pages"];

const CAUSE = /no space left|read-only file system|ENOSPC|EROFS|out of diskspace/i;

export const disks: Group = {
  name: "disks",
  count: 80,
  lanes: 2,
  async obstacle() {
    const line = ["-rm", "sh", SCRIPT, tempDir(), tempDir(), "pages", "1", "true"];
    const { exitCode, all } = await start("unshare", line, {});
    return exitCode === 0 ? undefined : `a tmpfs cannot be mounted inside unshare -rm (${all})`;
  },
  async open() {
    const repo = await openShop({ ownCode: true });
    await repo.git(...(await beginWork(repo, new Dice("undisturbed"))).line.slice(1));

    return async (dice, number) => {
      const [[place, folder, need], lack] = combination(number, PLACES, LACKS);
      const room = dice.below(need);
      // Git starts no hook when it cannot write, so there the hook's command is typed by hand.
      const byHand = place === "the git dir" && (lack === "read-only" || dice.oneIn(2));
      const work = await beginWork(repo, dice, { bad: dice.oneIn(4), all: !byHand && dice.oneIn(6) });
      if (dice.oneIn(2)) await must(repo, `rm -rf .git/vinaya/policy '${userCache(repo)}/scratch'`);
      const line = byHand ? ["vinaya", "check", "--all", ...COMMIT, "--fix"] : work.line;
      const disk = [join(repo.sandbox, "spare"), join(repo.sandbox, folder), lack, String(room)];
      const ended = await run(repo, ["unshare", "-rm", "sh", SCRIPT, ...disk, ...line]);
      if (ended.all.includes("small-disk.sh failed")) throw new Error(ended.all);

      const { landed, breaches } = await inspect(repo, work);
      if (ended.exitCode === 0 && (byHand ? work.bad : !landed))
        breaches.push(...breach("wrong pass", "it ended with 0"));
      breaches.push(...ended.strays, ...crashes(ended), ...strayFiles(repo));
      breaches.push(...(await nextRun(repo, work, landed)), ...tornEvents(repo), ...strayFiles(repo));
      const state = lack === "read-only" ? "is read-only" : `has room for ${room} ${lack}`;
      const judged = ended.exitCode === 0 || (work.bad && ended.all.includes("shop/lint failed"));
      if (!judged && !CAUSE.test(ended.all)) breaches.push(...breach("bad next run", "it names no cause"));
      if (!judged && place === "HOME") breaches.push(...breach("bad next run", "TMPDIR would have done"));
      return {
        what: `${line.join(" ")}, while ${place} ${state}\n${ended.all}`,
        breaches,
        seen: [judged ? "judged all the same" : `stopped by ${place}`],
      };
    };
  },
};
