import { spawnSync } from "node:child_process";

/** A repository's branches and files: those a test seeded, then those of a real bare repository. */
export class Repository {
  readonly branches = new Map<string, string>();
  /** The default branch's files. */
  readonly files = new Map<string, string>();

  constructor(
    readonly fullName: string,
    readonly defaultBranch: string,
    private readonly gitDir?: string,
  ) {}

  get owner(): string {
    return this.fullName.slice(0, this.fullName.lastIndexOf("/"));
  }

  get name(): string {
    return this.fullName.slice(this.owner.length + 1);
  }

  tip(branch: string): string | undefined {
    const seeded = this.branches.get(branch);
    return seeded ?? this.git("show-ref", "--verify", "--hash", `refs/heads/${branch}`)?.toString().trim();
  }

  file(path: string): Buffer | undefined {
    const seeded = this.files.get(path);
    if (seeded !== undefined) return Buffer.from(seeded);
    return this.git("cat-file", "blob", `refs/heads/${this.defaultBranch}:${path}`);
  }

  changedPaths(base: string, head: string): string[] {
    const listing = this.git("diff", "--name-only", "-z", `refs/heads/${base}...refs/heads/${head}`);
    return listing?.toString().split("\0").filter(Boolean) ?? [];
  }

  private git(...args: string[]): Buffer | undefined {
    if (this.gitDir === undefined) return undefined;
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
    const { status, stdout } = spawnSync("git", ["--git-dir", this.gitDir, ...args], { env });
    return status === 0 ? stdout : undefined;
  }
}
