import { posix } from "node:path";
import { literalGlob } from "../../../../../checks/kit/index.js";
import { ignoredAmong } from "../../git/checkout.js";
import type { Repo } from "../../git/repo.js";
import { dependsOn, type Sources } from "./sources.js";
import { RUNNERS } from "./test-runners.js";
import { tsProjects } from "./tsc.js";

/** Large build folders, by the file beside them that shows whose they are. */
const BESIDE_FILE: Readonly<Record<string, readonly string[]>> = {
  "Cargo.toml": ["target"],
  "pom.xml": ["target"],
  "build.gradle{,.kts}": [".gradle"],
  Podfile: ["Pods"],
  "*.tf": [".terraform"],
  "{tox.ini,noxfile.py,pyproject.toml}": [".tox", ".nox"],
};

const OF_DEPENDENCY: Readonly<Record<string, readonly string[]>> = {
  next: [".next"],
  nuxt: [".output"],
  nx: [".nx"],
  parcel: [".parcel-cache"],
  storybook: ["storybook-static"],
  "@angular/cli": [".angular"],
  "@playwright/test": ["playwright-report", "test-results"],
};

/** Globs for `scratch.skip`: the ignored folders of those kinds, unless a tool's config names them. */
export async function unreadFolders(repo: Repo, sources: Sources): Promise<string[]> {
  const within = (dir: string, names: readonly string[]): string[] =>
    names.map((name) => posix.join(dir, name, "/"));
  const candidates = new Set([
    ...Object.entries(BESIDE_FILE).flatMap(([glob, names]) =>
      sources.list(glob).flatMap((path) => within(posix.dirname(path), names)),
    ),
    ...Object.entries(OF_DEPENDENCY).flatMap(([name, names]) =>
      sources.packages.filter((home) => dependsOn(home, name)).flatMap(({ dir }) => within(dir, names)),
    ),
  ]);
  const typed = sources.packages.flatMap((home) => tsProjects(sources, home)).flatMap(({ reads }) => reads);
  const tested = sources.list("vite.config.*", "next-env.d.ts", ...RUNNERS.map(({ configs }) => configs));
  const text = tested.map(sources.read).join("\n");
  const isRead = (folder: string): boolean =>
    typed.some((path) => `${path}/`.startsWith(folder)) || text.includes(`/${posix.basename(folder)}/`);
  const ignored = await ignoredAmong(
    repo,
    [...candidates].filter((folder) => !isRead(folder)),
  );
  // In a workspace of crates or modules only the outermost has the folder.
  const isOutermost = (folder: string): boolean =>
    !ignored.some(
      (other) =>
        other !== folder &&
        posix.basename(other) === "target" &&
        posix.basename(folder) === "target" &&
        sources.has(posix.join(other, "../Cargo.toml")) &&
        folder.startsWith(other.slice(0, -"target/".length)),
    );
  return ignored.filter(isOutermost).map(literalGlob);
}
