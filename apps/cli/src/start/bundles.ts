// Runs the files of dist/ through V8's code cache, which saves compiling them at every start.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { Script } from "node:vm";
import { writeCacheFile } from "../system/cache-file.js";
import { makeOwnFolder } from "../system/files.js";
import { readTwice, writeTwice } from "../system/twice.js";
import { userCacheDir } from "../system/user-cache.js";

/** Put in by the build: a digest of all bundles, since V8 itself compares only a source's length. */
declare const BUILD_ID: string;
/** Put in by the build: the bundle that holds each large library, and each part that few runs need. */
declare const SEPARATE: Readonly<Record<string, string>>;

const DAY_MS = 86_400_000;
/** The number of times that the file was written, and when. */
const HEADER_BYTES = 9;
const FOLDER = `${userCacheDir()}/code`;

/** Imported for everyone, and of no use to a run that has little to do. */
const DEFERRED = ["micromatch", "node:child_process", "node:os", "node:zlib"];

const loaded = new Map<string, unknown>();

export function loadBundle(name: string): unknown {
  if (loaded.has(name)) return loaded.get(name);
  const filename = `${__dirname}/${name}.cjs`;
  const cacheFile = `${FOLDER}/${BUILD_ID}-${process.version}-${process.arch}-${name}`;
  const stored = read(cacheFile);
  // The build escapes everything past ASCII, and wraps each bundle in a function.
  const script = new Script(readFileSync(filename, "latin1"), {
    filename,
    cachedData: stored?.subarray(HEADER_BYTES),
  });
  const writes = stored === undefined || script.cachedDataRejected ? 0 : stored.readUInt8(0);
  // The cache holds only the functions that have run. So the first runs each add theirs, and later ones ever more rarely.
  if (writes < 3 || Date.now() - (stored?.readDoubleLE(1) ?? 0) > Math.min(1000 * 4 ** writes, DAY_MS)) {
    writeAtExit(cacheFile, script, writes + 1);
  }
  const bundle = { exports: {} };
  script.runInThisContext()(requireFromBundle, bundle, bundle.exports, __filename, BUILD_ID);
  loaded.set(name, bundle.exports);
  return bundle.exports;
}

function requireFromBundle(id: string): unknown {
  const name = SEPARATE[id];
  const load = (): unknown => (name === undefined ? require(id) : loadBundle(name));
  return DEFERRED.includes(id) ? deferred(load, name === undefined) : load();
}

/** Stands in for a module until it is first used. `import()` copies its keys, and so does a default import. */
function deferred(load: () => unknown, showsKeys: boolean): unknown {
  return new Proxy(() => {}, {
    ownKeys: () => (showsKeys ? Object.keys(Object(load())) : []),
    get: (_, key) => Reflect.get(Object(load()), key),
    apply: (_, self, args) => Reflect.apply(Object(load()), self, args),
  });
}

function read(file: string): Buffer | undefined {
  try {
    // V8 crashes on damaged data instead of rejecting it.
    const bytes = readTwice(readFileSync(file));
    return bytes && bytes.length > HEADER_BYTES ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function writeAtExit(file: string, script: Script, writes: number): void {
  try {
    // Made now and not then: the worker ends a moment after the command, when its home may be gone.
    makeOwnFolder(FOLDER, 0o700);
    process.once("exit", () => write(file, script, writes));
  } catch {
    // Without the cache the next start is slower, and nothing else.
  }
}

function write(file: string, script: Script, writes: number): void {
  try {
    const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), script.createCachedData()]);
    bytes.writeUInt8(Math.min(writes, 99), 0);
    bytes.writeDoubleLE(Date.now(), 1);
    if (!existsSync(FOLDER) || !writeCacheFile(file, writeTwice(bytes))) return;
    for (const old of readdirSync(FOLDER).map((name) => `${FOLDER}/${name}`)) {
      if (Date.now() - statSync(old).mtimeMs > 14 * DAY_MS) rmSync(old);
    }
  } catch {
    // Another run was tidying up too.
  }
}
