import { describe, expect, test } from "vitest";
import { expectQuietPass, followHints, ODD_NAMES, RINGS, SAVED_AS } from "../../../support/judging.js";
import { conflict, hygienicRepo, places } from "./support.js";

const kib = (count, fill = "x") => fill.repeat(count * 1024);

describe("large-files", () => {
  test("refuses what goes over the limit, and its hints keep the files on disk", async () => {
    const repo = await hygienicRepo({
      options: { maxFileKb: 2 },
      files: { "was-big": kib(3, "a"), "to-move": kib(3, "b"), grows: "small\n" },
    });
    await repo.git("mv", "to-move", "moved");
    await repo.stage({
      "was-big": kib(9, "a"),
      grows: kib(3, "c"),
      "at-limit": kib(2),
      ...Object.fromEntries(ODD_NAMES.map((name) => [name, `${kib(2)}!`])),
      ...Object.fromEntries(
        ["a/yarn.lock", "pnpm-lock.yaml", "Cargo.lock", "go.sum"].map((name) => [name, kib(3)]),
      ),
      "film.mp4": `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 900000000\n`,
    });
    await repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},module`);
    const refused = await RINGS.commit(repo, "large-files");
    expect(refused.errors.map(({ file }) => file).sort()).toEqual([...ODD_NAMES, "grows"].sort());
    expect(refused.errors.map(({ message }) => message)).toContain("grows is 3 KiB, and the limit is 2 KiB.");
    await followHints(repo, refused);
    expectQuietPass(await RINGS.commit(repo, "large-files"));
    expect(repo.read("grows")).toBe(kib(3, "c"));
  });
});

describe("conflict-markers", () => {
  test("finds what a real merge leaves, in each style", async () => {
    const repo = await hygienicRepo({ files: { "a.md": "Title\n=======\n\nold\n" } });
    await repo.commit({ "a.md": "Title\n=======\n\nours\n" });
    await repo.git("switch", "-q", "main");
    await repo.commit({ "a.md": "Title\n=======\n\ntheirs\n" });
    await repo.sh(
      "git push -q; git switch -q feature; git -c merge.conflictStyle=diff3 merge main || git add a.md",
    );
    expect(places(await RINGS.commit(repo, "conflict-markers"))).toEqual(
      [4, 6, 8, 10].map((line) => `a.md:${line} conflict-markers`),
    );
  });

  test("counts added markers only, and no headings", async () => {
    const repo = await hygienicRepo({
      files: { "guide.txt": conflict(), "moves.txt": `moves\n${conflict()}` },
    });
    await repo.git("mv", "moves.txt", "moved.txt");
    await repo.stage({
      "guide.txt": `${conflict()}More.\n`,
      "crlf.js": SAVED_AS["a BOM and CRLF"](conflict()),
      "half.js": "one();\n=======\ntwo();\n",
      "heading.md": "A longer title\n=======\n\n|||||||\n",
      "doc.py": '"""\nExample\n=======\n"""\n',
      "rules.js": `${"=".repeat(8)}\n${"<".repeat(8)}\n ${"<".repeat(7)} HEAD\n`,
      "image.png": `\0\n${conflict()}`,
    });
    expect(places(await RINGS.commit(repo, "conflict-markers"))).toEqual(
      ["crlf.js:1", "crlf.js:3", "crlf.js:5", "half.js:2"].map((place) => `${place} conflict-markers`),
    );
  });
});

describe("case-collisions", () => {
  test("reports each collision that the change brings, once", async () => {
    const repo = await hygienicRepo({ checks: { "case-collisions": { exclude: "vendor/" } } });
    // The index takes names that this disk may not tell apart.
    const blob = await repo.git("rev-parse", "HEAD:README.md");
    const put = (mode, ...paths) =>
      repo.git(
        "-c",
        "core.ignoreCase=false",
        "-c",
        "core.precomposeUnicode=false",
        "update-index",
        "--index-info",
        {
          input: paths.map((path) => `${mode} ${blob}\t${path}\n`).join(""),
        },
      );
    await put(
      "100644",
      "src/a.js",
      "caf\u00e9.md",
      "Old/a",
      "old/b",
      "Twin",
      "twin",
      "Recased",
      "lib/x",
      "s\u0131k",
    );
    await repo.sh("git commit -qm More; git push -q origin HEAD:main");
    await put("0", "Recased");
    await put("100644", "Src/a.js", "Src/b.js", "cafe\u0301.md", "readme.md", "LIB", "new/A", "new/a");
    await put("100644", "old/a", "old/c", "recased", "vendor/A", "vendor/a", "sik");
    const { errors } = await RINGS.commit(repo, "case-collisions");
    expect(errors.map(({ message }) => message)).toEqual([
      "LIB differs from lib only in letter case.",
      "Src differs from src only in letter case.",
      "cafe\u0301.md differs from caf\u00e9.md only in how its accents are encoded.",
      "new/A differs from new/a only in letter case.",
      "old/a differs from Old/a only in letter case.",
      "readme.md differs from README.md only in letter case.",
    ]);
  });
});

describe("broken-symlinks", () => {
  test("judges new links by what git tracks and ignores", async () => {
    const repo = await hygienicRepo({
      files: { ".gitignore": "dist/\r\n*.log\r\n", "web/.gitignore": "/out\n!keep.log\n", "src/a.js": "a\n" },
    });
    repo.write({ untracked: "only here\n", ".git/info/exclude": "/personal\n" });
    await repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},module`);
    const links = {
      ...{ file: "../src/a.js", folder: "../src/", chain: "file", built: "../dist/a.js", dist: "../dist" },
      ...{ "via-link": "dist/b.js", nested: "../web/out/a", submodule: "../module/a.c" },
      ...{ absolute: "/nowhere/a", above: "../../a", "in-git": "../.git/hooks" },
      ...{ untracked: "../untracked", personal: "../personal", kept: "../web/keep.log", anchored: "../out" },
      ...{ circle: "circle", "through-file": "../src/a.js/b", cased: "../SRC/a.js" },
    };
    repo.write(Object.fromEntries(Object.entries(links).map(([name, link]) => [`l/${name}`, { link }])));
    await repo.git("add", "l");
    const refused = await RINGS.commit(repo, "broken-symlinks");
    expect(places(refused).sort()).toEqual(
      [
        ...["absolute", "above", "in-git"].map((name) => `l/${name} symlink-outside`),
        ...["untracked", "personal", "kept", "anchored", "circle", "through-file", "cased"].map(
          (name) => `l/${name} symlink-broken`,
        ),
      ].sort(),
    );
    await followHints(repo, { errors: refused.errors.filter(({ severity }) => severity === "error") });
    expect((await RINGS.commit(repo, "broken-symlinks")).status).toBe("pass");
  });

  test("finds the old links that the change breaks, and not those that were broken", async () => {
    const repo = await hygienicRepo({
      checks: { "broken-symlinks": { exclude: ["data/", "left-out"] } },
      files: {
        ...{ "data/a": "a\n", "docs/b": "b\n", "c/d": "d\n", "c/e": "e\n" },
        ...{ deleted: { link: "data/a" }, "left-out": { link: "data/a" }, moved: { link: "docs" } },
        ...{ sound: { link: "c" }, broken: { link: "nothing" }, hop: { link: "c" }, far: { link: "hop/d" } },
      },
    });
    await repo.sh("git mv docs manual; git rm -q data/a c/e hop; ln -s manual hop; git add hop");
    const { errors } = await RINGS.commit(repo, "broken-symlinks");
    expect(errors.map(({ code, message }) => `${code}: ${message}`)).toEqual(
      ["deleted is a symlink to data/a", "far is a symlink to manual/d", "moved is a symlink to docs"].map(
        (start) => `symlink-target-removed: ${start}, which this change takes away.`,
      ),
    );
  });
});
