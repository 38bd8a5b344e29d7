import fc from "fast-check";
import { expect, test } from "vitest";
import { covers, parseBody, parseSurface } from "../../../checks/formats/body/index.js";

const read = (text: string) => {
  const surface = parseSurface(parseBody(text));
  return surface?.ok ? surface.value : surface?.problem.message;
};
const entry = (written: string) => {
  const surface = read(`## Surface\nin: ${written}\nout: none\n`);
  return typeof surface === "object" ? surface.in[0] : surface;
};

test.each([
  "## Surface\nin: packages/money/**, apps/api/routes\nout: packages/money/legacy\n",
  "\uFEFF# Title\r\n\r\n## SURFACE:\r\n\r\nIn: packages/money/*,apps/api/routes/\r\n\r\nOUT: packages/money/legacy\r\n",
  "## Surface\n- **in:** `packages/money/**`, `apps/api/routes`\n- **out**: ./packages/money/legacy/**\n",
  "## Surface\nA remark.\nin: packages/money/\\*\\*,\n  apps/api/routes <!-- why -->\nout: packages/money/legacy\n## Parts\nin: x",
  "## Surface\nin: packages/money\nin: apps/api/routes,\nout: packages/money/legacy\n```\nin: x\n```",
])("a Surface reads the same however it is typed: %j", (text) => {
  expect(read(text)).toEqual({ in: ["packages/money", "apps/api/routes"], out: ["packages/money/legacy"] });
});

test("a Surface needs its heading and both lists", () => {
  expect(read("## 4. Surface map\nin: a\nout: b")).toBeUndefined();
  expect(read("<details>\n\n## Surface\nin: a\nout: b\n\n</details>")).toBeUndefined();
  expect(read("## Surface\nin: a")).toContain("no `out:` line");
  expect(read("## Surface\nin: ,\nout: b")).toContain("no `in:` line");
});

test.each([
  ["src/a.ts", "names a file"],
  ["src/**/*.ts", "names a file"],
  ["../other", "is not a folder"],
  ["src\\money", "is not a folder"],
  ["**/legacy", "is not a folder"],
])("%s is no entry", (written, message) => expect(entry(written)).toContain(message));

test.each([
  ["src", "src/a/b.ts", "src2/a.ts"],
  ["*", "README.md", "src/a.ts"],
  ["*/**", "src/a.ts", "README.md"],
  [".github", ".github/workflows/ci.yml", "github/a"],
  ["packages/next.js/", "packages/next.js/a.ts", "packages/nextajs/a.ts"],
  ["packages/*/src/**", "packages/a/src/b.ts", "packages/a/test/b.ts"],
  ["app/[id]", "app/[id]/page.tsx", "app/i/page.tsx"],
])("%s covers %s and not %s", (written, inside, outside) => {
  expect([inside, outside].map((path) => covers(entry(written) ?? "", path))).toEqual([true, false]);
});

test("a folder covers what is beneath it and no sibling, whatever its ending", () => {
  const folder = fc.array(fc.stringMatching(/^[a-z][a-z\d-]{0,6}$/), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(folder, fc.constantFrom("", "/", "/*", "/**", "/**/*"), (names, ending) => {
      const path = names.join("/");
      expect(entry(path + ending)).toBe(path);
      expect([covers(path, `${path}/x/y.ts`), covers(path, `${path}x/y.ts`)]).toEqual([true, false]);
      expect(covers(entry("**") ?? "", path)).toBe(true);
    }),
    { seed: 1, numRuns: 100 },
  );
});
