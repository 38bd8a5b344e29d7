// Runs each page's `sh` and `console` blocks with the built command. A block of any other kind but YAML must be
// used by the page's scene, or be listed with the reason why not.
import { expect, test } from "vitest";
import { manual } from "./pages.js";
import { needsScene, runningFaults } from "./running.js";
import { SCENES } from "./scenes.js";

const pages = manual();

test.for(pages.filter(needsScene).map((page) => [page.path, page]))(
  "%s does what it says",
  async ([, page]) => {
    const faults = await runningFaults(page);
    expect(faults.length, faults.join("\n")).toBe(0);
  },
);

test("each scene has its page", () => {
  expect(pages.map(({ path }) => path)).toEqual(expect.arrayContaining(Object.keys(SCENES)));
});
