import { expect, test } from "vitest";
import { expectQuietPass, followHints, RINGS, SAVED_AS } from "../../../support/judging.js";
import { hygienicRepo } from "./support.js";

const NAME = "lockfile-sync";
const LOCKS = {
  npm: { "package-lock.json": {} },
  shrinkwrap: { "npm-shrinkwrap.json": {} },
  pnpm: { "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" },
  bun: { "bun.lock": "{}\n" },
  bunb: { "bun.lockb": "\0bun" },
  berry: { "yarn.lock": "__metadata:\n  version: 8\n" },
  classic: {
    "yarn.lock":
      '# yarn lockfile v1\n\n"@s/a@^1", "@s/a@^1.2":\n  version "1.2.0"\n  dependencies:\n    c "^3"\n\nb@^2:\n  version "2.0.0"\n\nc@^3:\n  version "3.0.0"\n',
  },
};
const START = { dependencies: { "@s/a": "^1", b: "^2", c: "^3" }, peerDependencies: { b: "^2" } };
const depending = (more) => ({ ...START, dependencies: { ...START.dependencies, ...more } });
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** Each project is `[files in the base, the change]`. Gives the manifests that get a finding. */
async function judged(projects, checks = {}) {
  const side = (at) =>
    Object.assign({}, ...Object.entries(projects).map(([name, two]) => inFolder(name, two[at])));
  const repo = await hygienicRepo({ files: side(0), checks });
  await repo.stage(side(1));
  return (await RINGS.commit(repo, NAME)).errors;
}

test("each package manager is asked for what its lockfile records", async () => {
  const all = Object.keys(LOCKS);
  const but = (...names) => all.filter((name) => !names.includes(name));
  const edits = {
    added: [depending({ d: "^4" }), all],
    removed: [depending({ b: undefined }), all],
    "removed-but-needed": [depending({ c: undefined }), but("classic")],
    "known-range": [depending({ "@s/a": "^1.2", c: "^3" }), all],
    "added-and-locked": [{ ...START, devDependencies: { "@s/a": "^1.2" } }, but("classic")],
    "to-dev": [{ ...depending({ b: undefined }), devDependencies: { b: "^2" } }, but("classic", "berry")],
    "peer-range": [{ ...START, peerDependencies: { b: "^2 || ^3" } }, but("classic", "pnpm")],
    reordered: [
      { version: "2.0.0", devDependencies: {}, ...START, dependencies: { c: "^3", b: "^2", "@s/a": "^1" } },
      [],
    ],
    resaved: [SAVED_AS["a BOM and CRLF"](JSON.stringify(START, null, "\t")), []],
  };
  const projects = Object.entries(edits).flatMap(([edit, [after]]) =>
    all.map((name) => [
      `${edit}/${name}`,
      [{ ...LOCKS[name], "package.json": START }, { "package.json": after }],
    ]),
  );
  const errors = await judged(Object.fromEntries(projects));
  expect(errors.map(({ file }) => file).sort()).toEqual(
    Object.entries(edits)
      .flatMap(([edit, [, names]]) => names.map((name) => `${edit}/${name}/package.json`))
      .sort(),
  );
  expect(errors.find(({ file }) => file.startsWith("added/pnpm"))).toMatchObject({
    message: "added/pnpm/package.json changes d, but added/pnpm/pnpm-lock.yaml did not change.",
    agent_recovery_prompt: expect.stringContaining("(cd added/pnpm && pnpm install)"),
  });
});

test("a lockfile governs its own folder and the members of its workspace", async () => {
  const more = depending({ d: "^4" });
  const root = { "package.json": { workspaces: ["libs/*", "!libs/apart"] } };
  const members = (manifest) => ({
    "libs/a/package.json": manifest,
    "libs/apart/package.json": manifest,
    "libs/a/test/fixture/package.json": manifest,
  });
  const two = { ...LOCKS.npm, ...LOCKS.pnpm };
  const pinned = (manifest) => ({ "package.json": { ...manifest, packageManager: "pnpm@9.0.0" } });
  const errors = await judged(
    {
      npm: [{ ...LOCKS.npm, ...root, ...members(START) }, members(more)],
      pnpm: [
        { ...LOCKS.pnpm, "pnpm-workspace.yaml": "packages: [libs/*, '!**/apart']\n", ...members(START) },
        members(more),
      ],
      updated: [
        { ...LOCKS.npm, ...root, ...members(START) },
        { ...members(more), "package-lock.json": { a: 1 } },
      ],
      joined: [{ ...LOCKS.npm, ...root }, { "libs/new/package.json": { dependencies: { joined: "1" } } }],
      left: [{ ...LOCKS.npm, ...root, ...members(START) }, { "libs/a/package.json": null }],
      sibling: [
        { ...LOCKS.classic, ...root, "libs/a/package.json": START, "libs/own/package.json": { name: "own" } },
        { "libs/a/package.json": depending({ own: "1.0.0" }) },
      ],
      unlocked: [{ "package.json": START }, { "package.json": more }],
      dropped: [
        { ...LOCKS.npm, "package.json": START },
        { "package.json": more, "package-lock.json": null },
      ],
      either: [
        { ...two, "package.json": START },
        { "package.json": more, "package-lock.json": { a: 1 } },
      ],
      pinned: [
        { ...two, ...pinned(START) },
        { ...pinned(more), "package-lock.json": { a: 1 } },
      ],
      excluded: [{ ...LOCKS.npm, "package.json": START }, { "package.json": more }],
      narrowed: [
        { ...LOCKS.npm, "package.json": START },
        { "package.json": more, "package-lock.json": { a: 1 } },
      ],
      broken: [
        { ...LOCKS.npm, "package.json": START },
        { "package.json": "{", "fixture/x": "" },
      ],
      "broken-fixture": [{ ...LOCKS.npm, "package.json": START }, { "fixture/package.json": "{ no" }],
    },
    { [NAME]: { exclude: ["excluded/", "/narrowed/package-lock.json"] } },
  );
  expect(errors.map(({ file, code }) => `${file} ${code}`)).toEqual([
    "broken/package.json lockfile-unjudged",
    ...["joined/libs/new", "left/libs/a", "npm/libs/a", "pinned", "pnpm/libs/a"].map(
      (folder) => `${folder}/package.json lockfile-stale`,
    ),
  ]);
});

test("the hint brings npm's own lockfile up to date", async () => {
  const repo = await hygienicRepo({
    files: {
      ".gitignore": "node_modules\n",
      "my app/package.json": { name: "shop" },
      "my app/package-lock.json": { name: "shop", lockfileVersion: 3, packages: { "": { name: "shop" } } },
      "my app/cart/package.json": { name: "cart", version: "1.0.0" },
    },
  });
  for (const [name, value] of Object.entries({ offline: true, audit: false, update_notifier: false }))
    repo.env[`npm_config_${name}`] = String(value);
  await repo.commit({ "my app/package.json": { name: "shop", dependencies: { cart: "file:cart" } } });
  await followHints(repo, await RINGS.push(repo, NAME));
  expect(await repo.git("show", "HEAD:my app/package-lock.json")).toContain("node_modules/cart");
  expectQuietPass(await RINGS.push(repo, NAME));
});
