// What run.mjs has Vitest run. It is one test, so that the loopback forges and scratch folders end with it.
import { inject, test } from "vitest";
import { GROUPS } from "./groups/index.js";
import { exitCodeOf, playGroup, summary } from "./play.js";

test("stress", async ({ task }) => {
  const { names, seed, count, only } = inject("stress");
  const known = GROUPS.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no group ${unknown}. Choose from: ${known.join(", ")}`);

  const tallies = [];
  for (const group of GROUPS.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const numbers = only === undefined ? [...Array(count ?? group.count).keys()] : [only];
    const began = Date.now();
    tallies.push(await playGroup(group, seed, numbers));
    console.error(`${group.name} took ${Math.round((Date.now() - began) / 1000)} s`);
  }
  Object.assign(task.meta, { text: summary(tallies, seed), exitCode: exitCodeOf(tallies) });
});
