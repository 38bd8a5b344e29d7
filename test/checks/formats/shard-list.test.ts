import fc from "fast-check";
import { expect, test } from "vitest";
import { parseShardList, shardListLine } from "../../../checks/formats/shard-list.js";

test("the line written for a path reads back as that path", () => {
  const name = fc.string({ unit: fc.constantFrom(..."aé #*-\\"), minLength: 1 });
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => `${names.join("/")}.ts`);
  fc.assert(
    fc.property(fc.array(path), fc.constantFrom("\n", "\r\n", " \n\n# note\n"), (paths, between) => {
      expect(parseShardList(paths.map(shardListLine).join(between))).toEqual(paths);
    }),
    { seed: 43, numRuns: 200 },
  );
});

test.each(["a\nb.ts", "a.ts "])("no line can name %j", (path) => {
  expect(shardListLine(path)).toBeUndefined();
});
