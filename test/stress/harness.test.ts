// The stress run is worth something only if it can fail. Here a hook that misbehaves stands in for Vinaya.
import { describe, expect, test } from "vitest";
import { Dice } from "./dice.js";
import { strayFiles, tornEvents, verdict } from "./invariants.js";
import { breach, exitCodeOf, playGroup, summary } from "./play.js";
import { start } from "./processes.js";
import { beginWork, must, openShop } from "./shop.js";

const FIX = `for f in $(git diff --cached --name-only); do
  blob=$(git cat-file blob ":$f" | tr -s ' ' | git hash-object -w --stdin)
  git update-index --cacheinfo "100644,$blob,$f"
done`;

/** What a hook does besides fixing, what must then be reported, and whether the work has a bad line. */
const PLANTED = [
  ["true", []],
  ["git checkout -q -- a.txt", ["lost byte: a.txt on disk"]],
  ["rm new.txt; : >.env", ["lost byte: new.txt on disk", "lost byte: .env on disk"]],
  [": >README.md", ["lost byte: git status has  M README.md"]],
  ["git reset -q -- src/b.txt", ["lost byte: src/b.txt in the index", "wrong pass: the commit's src/b.txt"]],
  ["git add idle.txt", ["lost byte: idle.txt in the index", "wrong pass: the commit's idle.txt"]],
  ["true", ["wrong pass: the bad line", "bad next run"], true],
  ["exit 1", ["bad next run"]],
  ["echo internal-error", ["bad next run: it crashed"]],
  [`mkdir -p .git/vinaya/events; printf '{"meta":{"sch' >.git/vinaya/events/1.ndjson`, ["torn event"]],
  ["env -i setsid sleep 60 >/dev/null 2>&1 &", ["stray: the process"]],
  [": >.git/config.lock; : >$TMPDIR/left", ["stray: repo/.git/config.lock", "stray: tmp/left"]],
  [": >.vinaya-1.tmp", ["stray: git status has ?? .vinaya-1.tmp"]],
];

describe.runIf(process.platform === "linux")("the stress run", () => {
  test("reports each planted fault, and nothing else", async () => {
    const repo = await openShop();
    await must(repo, "git config core.hooksPath ../hooks");
    for (const [deed, expected, bad] of PLANTED) {
      await must(repo, "rm -rf .git/vinaya/events .git/config.lock $TMPDIR/left");
      repo.write({ "../hooks/pre-commit": { script: `#!/bin/sh\n${FIX}\n${deed}\n` } });
      const work = await beginWork(repo, new Dice("planted"), { bad });
      const ended = await start(repo, work.line, {}, deed.includes("sleep") ? 0 : undefined).finish();
      const found = [...(await verdict(repo, work, ended)), ...tornEvents(repo), ...strayFiles(repo)];
      expect(
        found.map(({ kind, detail }) => `${kind}: ${detail}`),
        deed,
      ).toEqual(expected.map((text) => expect.stringContaining(text)));
    }
  });

  test("counts a breach, and gives a line that plays the same case alone", async () => {
    const play = async (dice, number) => ({
      what: `drew ${dice.below(1e9)}`,
      breaches: number === 2 ? breach("lost byte", "a.txt") : [],
      seen: ["struck"],
    });
    const group = { name: "toy", count: 4, lanes: 2, open: async () => play };
    const tally = await playGroup(group, 7, [0, 1, 2, 3]);
    expect(summary([tally], 7)).toMatch(/struck: 4\n[\s\S]*\| toy +\| 4 +\| 1 +\| 0 /);
    expect(summary([tally], 7)).toMatch(/\nReplay: npm run stress -- toy --seed 7 --case 2$/);
    expect(exitCodeOf([tally])).toBe(1);
    expect((await playGroup(group, 7, [2])).failures).toEqual(tally.failures);
    expect((await playGroup(group, 8, [2])).failures).not.toEqual(tally.failures);

    const blocked = await playGroup({ ...group, obstacle: async () => "there is no disk" }, 7, [0]);
    expect(summary([blocked], 7)).toContain("DID NOT RUN, because there is no disk");
    expect(exitCodeOf([blocked])).toBe(2);
  });
});
