// The files that an action would change, as far as its words tell.

import { basename, sep } from "node:path";
import { isFolder } from "../../system/files.js";
import { physical } from "./physical.js";

export interface FileChange {
  /** Absolute, with no symlink among its folders. */
  path: string;
  /** For a whole folder, the one on disk whose entries tell what changes below `path`. */
  like?: string;
}

/** A write goes through a symlink, or replaces it. */
export function written(path: string): FileChange[] {
  return [...new Set([physical(path, false), physical(path)])].map((one) => ({ path: one }));
}

/** Removing a symlink leaves its target alone. */
export function removed(path: string): FileChange[] {
  const entry = physical(path, false);
  return [{ path: entry, like: entry === physical(path) && isFolder(entry) ? entry : undefined }];
}

export function copied(source: string, destination: string, intoFolder: boolean): FileChange[] {
  const path = intoFolder ? destination + sep + basename(source) : destination;
  const like = isFolder(source) ? physical(source) : undefined;
  return written(path).map((change) => ({ ...change, like }));
}
