import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { combination, Dice } from "../dice.js";
import { HARMS } from "../harms.js";
import { crashes, filesBelow, logLines, strayFiles, tornEvents, verdict } from "../invariants.js";
import { breach, type Group } from "../play.js";
import { run } from "../processes.js";
import { beginWork, must, openShop, userCache } from "../shop.js";

const own = (repo, name) => repo.path(`.git/vinaya/${name}`);
const checkouts = (repo) => join(userCache(repo), "scratch");

/** The files of each store, and the commands that read it besides the hooks. */
const STORES = [
  ["the cache", (repo) => filesBelow(own(repo, "cache")), ["cache", "status"]],
  ["the compiled policy", (repo) => [own(repo, "policy")], ["check", "--plan"]],
  ["the compiled code", (repo) => filesBelow(join(userCache(repo), "code")), ["--version"]],
  [
    "the log",
    (repo) => filesBelow(own(repo, "events")),
    ["log"],
    ["report"],
    ["log", "prune", "--older-than", "2020-01-01"],
  ],
  ["the journal", (repo) => [own(repo, "journal/99999999-0.json")], ["check", "--plan"]],
  [
    "the state of a scratch checkout",
    (repo) => filesBelow(checkouts(repo)).filter((file) => /\.json$|\/\.git\//.test(file)),
    ["cache", "status"],
  ],
  [
    "the files of a scratch checkout",
    (repo) => filesBelow(checkouts(repo)).filter((file) => /\/tree\/repo\/(?!\.git\/)/.test(file)),
    ["cache", "status"],
  ],
  [
    "the locks",
    (repo) => readdirSync(checkouts(repo)).map((name) => join(checkouts(repo), name, "lock/owner")),
    ["cache", "status"],
  ],
];

export const damage: Group = {
  name: "damage",
  count: STORES.length * HARMS.length,
  lanes: 2,
  async open() {
    const repo = await openShop({ ownCode: true });
    await repo.git(...(await beginWork(repo, new Dice("undisturbed"))).line.slice(1));
    const cache = `'${userCache(repo)}'`;
    await must(repo, `cp -a .git/vinaya ../kept-state; cp -a ${cache} ../kept-cache`);

    return async (dice, number) => {
      // The lists' lengths share no factor, so even a few cases in a row differ in both.
      const [[store, filesOf, ...readers]] = combination(number, STORES);
      const [[harm, inflict]] = combination(number, HARMS);
      await must(
        repo,
        `rm -rf .git/vinaya ${cache}; cp -a ../kept-state .git/vinaya; cp -a ../kept-cache ${cache}`,
      );
      const files = filesOf(repo);
      if (files.length === 0) throw new Error(`There is nothing to damage in ${store}.`);
      for (const file of files) {
        // An earlier harm may have taken the folder.
        if (!isFolderOrAbsent(dirname(file))) continue;
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, "", { flag: "a" });
        const bytes = readFileSync(file);
        inflict(file, bytes.length > 0 ? bytes : Buffer.from('{"schema":1,"check":"shop/tidy"}'), dice);
      }
      const planted = logLines(repo);

      const read = await run(repo, ["vinaya", ...dice.pick(readers)]);
      const breaches = [...read.strays, ...crashes(read)];
      if (read.exitCode !== 0) breaches.push(...breach("bad next run", read.all));
      for (const bad of dice.pick([
        [true, false],
        [false, true],
      ])) {
        const work = await beginWork(repo, dice, { bad });
        const logged = logLines(repo).length;
        const ended = await run(repo, work.line);
        breaches.push(...(await verdict(repo, work, ended)));
        if (logLines(repo).length === logged && !ended.all.includes("events were not logged"))
          breaches.push(...breach("torn event", "the run was not logged, and did not say so"));
      }
      breaches.push(...tornEvents(repo, planted), ...strayFiles(repo, files));
      return { what: `${store}: ${harm}`, breaches, seen: files.map(() => "files damaged") };
    };
  },
};

function isFolderOrAbsent(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true;
  } catch {
    return false;
  }
}
