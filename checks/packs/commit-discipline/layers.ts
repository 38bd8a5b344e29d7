// What kind of thing a path is, as far as its name tells.

export type Layers = Readonly<Record<string, readonly string[]>>;

const endings = (list: string): string[] => list.split(" ").map((ending) => `*.${ending}`);

export const UI_PATTERNS: readonly string[] = [
  ...endings("tsx jsx vue svelte html htm erb haml slim css scss sass less storyboard xib swift"),
  "*.xcassets/",
];

/** `frontend` also takes every path that touches UI. */
export const LAYERS: Layers = {
  spec: ["spec/", "test/", "tests/", "__tests__/", "*_spec.*", "*_test.*", "*.{test,spec}.*", "*.feature"],
  migration: ["**/db/migrate/", "migrations/"],
  frontend: [],
  backend: ["*.{rb,py,js,mjs,cjs,ts,go,rs,java,kt,swift,c,h,cc,cpp,cs,php,ex,exs,scala,sh,bash,sql}"],
  config: ["*.{yml,yaml,json,toml,lock}", "go.sum"],
  docs: ["*.{md,txt,rst}", "README*", "CHANGELOG*"],
};

/** Swift serves for screens and for everything else, so only the content tells. */
export function isSwift(path: string): boolean {
  return path.endsWith(".swift");
}
