// Damage to what a work session stores. Unlike a cache it cannot be made again, so a run may refuse, if it gives a cure.
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { activeSession } from "../../support/session.js";
import { combination } from "../dice.js";
import { HARMS } from "../harms.js";
import { crashes, filesBelow, strayFiles, tornEvents } from "../invariants.js";
import { breach, type Group } from "../play.js";
import { run } from "../processes.js";
import { must } from "../shop.js";

const OPTIONS = {
  test: { commands: [["sh", "test.sh"]] },
  push: { mode: "manual" },
  hooks: ["baseline", "quality"].map((name) => ({ name, enabled: false })),
};
const TEST = ["vinaya", "test", "--", "sh", "test.sh"];
const COMMIT = ["git", "commit", "-qm", "Add retries to the webhooks"];
const START = ["vinaya", "session", "start", "--issue", "1"];
const STATUS = ["vinaya", "session", "status"];
const FOLDERS = ["sessions", "receipts"];

export const records: Group = {
  name: "records",
  count: FOLDERS.length * HARMS.length,
  lanes: 2,
  async open() {
    const { repo } = await activeSession({
      options: OPTIONS,
      files: { "test.sh": "! grep BAD retry.txt\n" },
    });
    await repo.stage({ "retry.txt": "tested\n" });
    await must(repo, `${TEST.join(" ")} >/dev/null; cp -a .git ../kept`);

    return async (dice, number) => {
      const [[folder], [[harm, inflict]]] = [combination(number, FOLDERS), combination(number, HARMS)];
      await must(repo, "rm -rf .git; cp -a ../kept .git");
      const files = filesBelow(repo.path(`.git/vinaya/${folder}`));
      if (files.length === 0) throw new Error(`There is nothing to damage in ${folder}.`);
      for (const file of files) if (existsSync(file)) inflict(file, readFileSync(file), dice);

      const runs = [];
      const step = async (line) => runs[runs.push(await run(repo, line)) - 1];
      const cured = new Set();
      /** Runs a command, and again after each cure that it prints. */
      async function persist(line, triesLeft = 3) {
        const { exitCode, all } = await step(line);
        if (exitCode === 0) return [];
        const cure = /(?<=: )(mv|rm -r|rm|vinaya session start)\b.*/.exec(all);
        if (cure === null || triesLeft === 0) return breach("bad next run", all);
        cured.add(`cured by ${cure[1]}`);
        const typed = cure[1].startsWith("vinaya") ? START : ["sh", "-c", cure[0]];
        return [...(await persist(typed, triesLeft - 1)), ...(await persist(line, triesLeft - 1))];
      }
      await repo.stage({ "retry.txt": "BAD\n" });
      const untested = await step(COMMIT);
      const breaches =
        untested.exitCode === 0 ? breach("wrong pass", "an untested change was committed") : [];
      if (repo.read("retry.txt") !== "BAD\n") breaches.push(...breach("lost byte", "retry.txt"));
      await repo.stage({ "retry.txt": "tested\n" });
      for (const line of [TEST, COMMIT, STATUS]) breaches.push(...(await persist(line)));
      breaches.push(...runs.flatMap((ended) => [...ended.strays, ...crashes(ended)]));
      return {
        what: `${files.map((file) => relative(repo.dir, file)).join(", ")}: ${harm}\n${untested.all}`,
        breaches: [...breaches, ...tornEvents(repo), ...strayFiles(repo)],
        seen: cured.size > 0 ? [...cured] : ["needed no cure"],
      };
    };
  },
};
