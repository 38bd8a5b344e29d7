import { dirname, sep } from "node:path";
import type { FileChange } from "../files/changes.js";
import { fileChanges } from "../files/index.js";
import { below, rootAround } from "../files/physical.js";
import { type Protected, protectedAmong } from "../files/protected.js";
import type { Ruling, Scene, Workplace } from "../types.js";

const NAME = "protected-files";
const MOST_NAMED = 10;

export async function protectedFiles(scene: Scene): Promise<Ruling[]> {
  const changes = await fileChanges(scene);
  if (changes.length === 0) return [];
  const found = new Map<string, Protected>();
  for (const place of await placesOf(changes, scene)) {
    for (const one of await protectedAmong(changes, place, scene.env)) found.set(one.path, one);
  }
  return [...found.values()].slice(0, MOST_NAMED).map(({ path, role }) => ({
    check: NAME,
    answer: "ask",
    code: "protected-file",
    message: `This would change ${below(scene.here.repo.root, path)?.replaceAll(sep, "/") || path}, which is ${role}.`,
    hint: "A person decides on such a change. If it is meant to get past a check, fix what the check reports instead.",
  }));
}

/** The agent's own repository, and any other one or worktree with this guard that a change reaches into. */
async function placesOf(changes: readonly FileChange[], scene: Scene): Promise<Workplace[]> {
  const folders = new Set(changes.map(({ path }) => dirname(path)));
  const places = [scene.here];
  for (const root of new Set([...folders].map(rootAround))) {
    const other = root === undefined || root === scene.here.repo.root ? undefined : await scene.at(root);
    if (other?.ok && other.value) places.push(other.value);
  }
  return places.filter(({ policy }) => policy.guards.includes(NAME));
}
