import { expect, test } from "vitest";
import { toWire } from "../../apps/cli/src/gate/results.js";
import { palette } from "../../apps/cli/src/output/print.js";
import { detailsOf } from "../../apps/cli/src/output/summary.js";
import { renderFindings } from "../../apps/cli/src/output/terminal.js";

test("a cure that several findings share is printed once, below them all", () => {
  const errors = ["Trim it.", "Split it.", "Trim it.", "Trim it."].map((hint, at) =>
    toWire("t/x", { file: `f${at}`, message: "Bad.", hint }),
  );
  const expected = "f0: Bad.\nf2: Bad.\nf3: Bad.\n  fix: Trim it.\nf1: Bad.\n  fix: Split it.";
  expect(renderFindings(errors, palette(false)).join("\n")).toBe(expected);
  expect(detailsOf({ errors })).toBe(expected);
});
