import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tempRepo } from "../support/repo.js";

const CLAIM = "<!-- VINAYA:CLAIM: README.md contains:nothing -->\n";
const STORE = ".git/vinaya/cache/results-1";

/** The files in which a search led doc-claims to a marker. */
async function found(repo, ...flags) {
  return (await repo.check("doc-claims", ...flags)).errors.map(({ file, code }) => file ?? code);
}

function slots(repo) {
  const names = repo.exists(STORE) ? readdirSync(repo.path(STORE)) : [];
  return names.filter((name) => name.startsWith("slot-")).map((name) => repo.path(`${STORE}/${name}`));
}

async function loseObject(repo, name) {
  const id = await repo.git("rev-parse", name);
  rmSync(repo.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
}

test("a second search reads only what changed, unless the cache is off", async () => {
  const files = {
    "old.md": "Old\n",
    "edited.md": CLAIM,
    "gone.md": CLAIM,
    "kept.md": CLAIM,
    "a.md": `${CLAIM}a`,
  };
  const repo = await tempRepo({ files: { ...files, "hidden.txt": `${CLAIM}b`, "later.md": "" } });
  expect(await found(repo, "--no-cache")).toEqual(["a.md", "edited.md", "gone.md", "kept.md"]);
  expect(slots(repo)).toEqual([]);
  await found(repo);

  await repo.sh("git mv a.md z.md; git mv hidden.txt shown.md");
  await repo.commit({ "edited.md": "Cured\n", "gone.md": null, "later.md": `${CLAIM}c` });
  // Whatever reads this file now fails.
  await loseObject(repo, "HEAD:old.md");
  expect(await found(repo)).toEqual(["kept.md", "later.md", "shown.md", "z.md"]);
  expect(await found(repo, "--no-cache")).toEqual(["git-failed"]);

  await repo.vinaya("cache", "clear");
  expect(slots(repo)).toEqual([]);
});

test("damage, and a remembered tree that git has pruned, are misses", async () => {
  const repo = await tempRepo({ files: { "a.md": CLAIM } });
  await repo.stage({ "b.md": CLAIM });
  expect(await found(repo, "--staged")).toEqual(["a.md", "b.md"]);
  await repo.sh("git reset -q --hard; git prune");
  expect(await found(repo)).toEqual(["a.md"]);

  expect(slots(repo)).toHaveLength(2);
  for (const file of slots(repo)) {
    writeFileSync(file, readFileSync(file, "utf8").replace("a.md", "x.md").replace("nothing", "Shop"));
  }
  expect(await found(repo)).toEqual(["a.md"]);
});

test("settings, attributes, symlinks and submodules change nothing", async () => {
  const repo = await tempRepo({
    files: {
      ".gitattributes": "*.md binary\n",
      "é \n.md": CLAIM,
      "binary.md": `\0\n${CLAIM}`,
      "link.md": { link: CLAIM },
    },
  });
  await repo.sh(`git config grep.patternType perl; git config grep.fullName true; git config color.ui always
    git config submodule.recurse true; git init -q sub.md; cp é*.md sub.md; git -C sub.md add .
    git -C sub.md commit -qm Start; git submodule -q add ./sub.md sub.md; git commit -qm Submodule`);
  expect(await found(repo)).toEqual(["é \n.md"]);
});

test("a partial clone searches what it has, and says so", async () => {
  const repo = await tempRepo({ files: { "a.md": CLAIM, "far/b.md": `${CLAIM}b` } });
  await repo.sh(`git -C ../origin.git config uploadpack.allowFilter true
    git clone -q --sparse --filter=blob:none "file://$PWD/../origin.git" ../partial`);
  const clone = repo.at(repo.path("../partial"));
  const { all } = await clone.vinaya("check", "doc-claims");
  expect(all).toMatch(/a\.md:1[\s\S]*partial clone/);
  expect(all).not.toContain("far/b.md");
  await clone.git("sparse-checkout", "disable");
  expect(await found(clone)).toEqual(["a.md", "far/b.md"]);
});
