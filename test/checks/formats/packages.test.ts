import { expect, test } from "vitest";
import { membersShippingNothing } from "../../../checks/formats/changesets.js";
import { workspacePackages } from "../../../checks/formats/workspaces.js";
import { globMatcher } from "../../../checks/kit/index.js";

const candidateOf = (files) => ({
  read: async (path) => files[path] && JSON.stringify(files[path]),
  list: async (globs) => Object.keys(files).filter(globMatcher(globs)),
});

async function idleMembers(files, options) {
  const found = await membersShippingNothing(candidateOf(files), { members: "all", shipped: [], ...options });
  return found.value.map(({ name }) => name);
}

test("a workspace gives each package once, with the names from every dependency field", async () => {
  const found = await workspacePackages(
    candidateOf({
      "package.json": { workspaces: ["libs/**", "libs/*", "!**/fixtures/**"] },
      "libs/cage/package.json": {
        name: "cage",
        files: ["src"],
        dependencies: { a: "1" },
        devDependencies: { a: "1", b: "1" },
        peerDependencies: { c: "1" },
        optionalDependencies: { d: "1" },
      },
      "libs/cage/fixtures/one/package.json": {},
      "libs/cage/node_modules/a/package.json": {},
      "libs/nameless/package.json": { private: true },
      "tools/libs/x/package.json": {},
    }),
  );
  expect(found.value).toEqual([
    { name: "cage", dir: "libs/cage", private: false, files: ["src"], dependencies: ["a", "b", "c", "d"] },
    { dir: "libs/nameless", private: true, dependencies: [] },
  ]);
});

test("a member whose files match nothing tracked is pointed out, until its sources are listed", async () => {
  const files = {
    "package.json": { workspaces: ["libs/*"] },
    ".changeset/config.json": {},
    "libs/built/package.json": { name: "built", files: ["dist"] },
    "libs/built/src/a.ts": {},
    "libs/plain/package.json": { name: "plain", files: ["./src/"] },
    "libs/plain/src/a.ts": {},
  };
  expect(await idleMembers(files)).toEqual(["built"]);
  expect(await idleMembers(files, { shipped: ["src/"] })).toEqual([]);
});

test("a lone root package is judged the same way", async () => {
  const files = { "package.json": { name: "solo", files: ["lib"] }, ".changeset/config.json": {} };
  expect(await idleMembers(files)).toEqual(["solo"]);
  expect(await idleMembers({ ...files, "lib/a.js": {} })).toEqual([]);
});
