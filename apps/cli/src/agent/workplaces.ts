import { dirname } from "node:path";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { openForge } from "../forge/index.js";
import { forgeRemotes, openRepo, type Repo } from "../git/repo.js";
import { compiledPolicyFile } from "../policy/compiled.js";
import { loadPolicy } from "../policy/load.js";
import type { Env } from "../system/env.js";
import { isFolder } from "../system/files.js";
import type { Workplace } from "./types.js";

/** The repositories that one call touches. Each is opened once. */
export class Workplaces {
  private readonly repos = new Map<string, Promise<Outcome<Repo | undefined>>>();
  private readonly places = new Map<string, Promise<Outcome<Workplace>>>();
  private readonly opened: { close(): void }[] = [];
  private readonly env: Env;

  constructor(env: Env) {
    this.env = env;
  }

  repoAt(folder: string): Promise<Outcome<Repo | undefined>> {
    const repo = this.repos.get(folder) ?? this.open(folder);
    this.repos.set(folder, repo);
    return repo;
  }

  async at(folder: string): Promise<Outcome<Workplace | undefined>> {
    const repo = await this.repoAt(folder);
    if (!repo.ok) return repo;
    if (repo.value === undefined) return ok(undefined);
    const place = this.places.get(repo.value.root) ?? this.furnish(repo.value);
    this.places.set(repo.value.root, place);
    return place;
  }

  close(): void {
    for (const each of this.opened) each.close();
  }

  private async open(folder: string): Promise<Outcome<Repo | undefined>> {
    const repo = await openRepo(nearestFolder(folder), this.env);
    if (!repo.ok) return repo.problem.code === "not-a-repository" ? ok(undefined) : repo;
    this.opened.push(repo.value.objects);
    return repo;
  }

  private async furnish(repo: Repo): Promise<Outcome<Workplace>> {
    const loaded = await loadPolicy(repo.root, { env: this.env, keepAt: compiledPolicyFile(repo) });
    if (!loaded.ok) {
      const faults = loaded.problems.map(
        ({ file, line, column, message, hint }) => `${file}:${line}:${column}: ${message} ${hint}`,
      );
      return failure("config-invalid", "The config is not valid.", faults.join("\n"));
    }
    const forge = openForge({ env: this.env, ...forgeRemotes(repo) });
    this.opened.push(forge);
    return ok({ repo, forge, policy: loaded.policy });
  }
}

/** A command may name a folder that it has yet to make. */
function nearestFolder(path: string): string {
  return isFolder(path) || dirname(path) === path ? path : nearestFolder(dirname(path));
}
