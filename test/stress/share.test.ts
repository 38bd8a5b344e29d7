// A few cases of each group of `npm run stress`, always the same ones. None has a forge that hangs.
import { expect, test } from "vitest";
import { GROUPS } from "./groups/index.js";
import { playGroup, summary } from "./play.js";

const SEED = 1;
const SHARE = {
  signals: [0, 1, 2],
  steps: [0],
  records: [0],
  worktrees: [0],
  disks: [3],
  damage: [3],
  forge: [1, 2],
};

test.for(GROUPS)(
  "everything holds under a share of the group $name",
  { timeout: 300_000 },
  async (group, { skip }) => {
    const tally = await playGroup({ ...group, lanes: 1 }, SEED, SHARE[group.name]);
    if (tally.notRun) skip(`It did not run, because ${tally.notRun}.`);
    expect(tally.failures, summary([tally], SEED)).toEqual([]);
    expect(tally.cases).toBe(SHARE[group.name].length);
  },
);
