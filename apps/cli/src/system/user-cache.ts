import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** Vinaya's folder in this user's cache. Everything in it can be made again. */
export function userCacheDir(): string {
  const chosen = process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA;
  if (chosen !== undefined && isAbsolute(chosen)) return join(chosen, "vinaya");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "vinaya");
}
