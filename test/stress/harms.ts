import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const noise = (dice, length) => Buffer.from(Array.from({ length }, () => dice.below(256)));

function put(path, bytes) {
  rmSync(path, { recursive: true, force: true });
  writeFileSync(path, bytes);
}

/** Ways to damage a file, given its bytes. */
export const HARMS = Object.entries({
  truncated: (file, bytes, dice) => writeFileSync(file, bytes.subarray(0, dice.below(bytes.length))),
  garbage: (file, _, dice) => writeFileSync(file, noise(dice, 200)),
  empty: (file) => writeFileSync(file, ""),
  "a folder": (file) => {
    rmSync(file);
    mkdirSync(join(file, "inside"), { recursive: true });
  },
  "overwritten in places": (file, bytes, dice) => {
    for (let times = 0; times < 4; times++) noise(dice, 4).copy(bytes, dice.below(bytes.length));
    writeFileSync(file, bytes);
  },
  "other JSON": (file, _, dice) => writeFileSync(file, dice.pick(["null", "[]", "7", '{"schema":1}'])),
  "in a folder that became a file": (file) => put(dirname(file), "text\n"),
});
