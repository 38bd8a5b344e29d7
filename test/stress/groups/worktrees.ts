import { join } from "node:path";
import { logLines, strayFiles, tornEvents, verdict } from "../invariants.js";
import { breach, type Group } from "../play.js";
import { run } from "../processes.js";
import { beginWork, must, openShop } from "../shop.js";

const NAMES = ["t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8"];

export const worktrees: Group = {
  name: "worktrees",
  count: 10,
  lanes: 1,
  async open() {
    const repo = await openShop();
    await must(repo, NAMES.map((name) => `git worktree add -q ../${name}`).join("\n"));
    const trees = NAMES.map((name) => repo.at(join(repo.sandbox, name)));

    return async (dice) => {
      const works = [];
      for (const tree of trees) works.push(await beginWork(tree, dice, { bad: dice.oneIn(4) }));
      const logged = logLines(repo).length;
      const ended = await Promise.all(trees.map((tree, at) => run(tree, works[at].line)));
      const verdicts = await Promise.all(trees.map((tree, at) => verdict(tree, works[at], ended[at])));
      const summaries = logLines(repo)
        .slice(logged)
        .filter((line) => line.includes('"stage":"pre-commit"') && line.includes('"event":"summary"'));
      const unlogged = NAMES.filter(
        (name) => summaries.filter((line) => line.includes(`"branch":"${name}"`)).length !== 1,
      );

      const work = await beginWork(repo, dice);
      return {
        what: "8 commits at once",
        breaches: [
          ...verdicts.flat(),
          ...unlogged.flatMap((name) => breach("torn event", `${name} has not exactly one summary`)),
          ...(await verdict(repo, work, await run(repo, work.line))),
          ...tornEvents(repo),
          ...strayFiles(repo),
        ],
        seen: ended.map(({ exitCode }) => (exitCode === 0 ? "commits made" : "commits refused")),
      };
    };
  },
};
