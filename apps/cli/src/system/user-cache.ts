/** Vinaya's folder in this user's cache. Everything in it can be made again. */
export function userCacheDir(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const chosen = XDG_CACHE_HOME ?? LOCALAPPDATA ?? "";
  if (/^([A-Za-z]:)?[/\\]/.test(chosen)) return `${chosen}/vinaya`;
  const home = HOME || process.getBuiltinModule("node:os").homedir();
  return `${home}/${process.platform === "darwin" ? "Library/Caches" : ".cache"}/vinaya`;
}
