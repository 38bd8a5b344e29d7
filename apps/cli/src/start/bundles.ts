// Runs the files of dist/ through V8's code cache, which saves compiling them at every start.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { userCacheDir } from "../system/user-cache.js";

/** Put in by the build: a digest of all bundles, since V8 itself compares only a source's length. */
declare const BUILD_ID: string;
/** Put in by the build: the bundle that holds each large library, and each part that few runs need. */
declare const SEPARATE: Readonly<Record<string, string>>;

const DAY_MS = 86_400_000;
/** A checksum, the number of times that the file was written, and when. */
const HEADER_BYTES = 13;
const FOLDER = `${userCacheDir()}/code`;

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
  const writes = stored === undefined || script.cachedDataRejected ? 0 : stored.readUInt8(4);
  // The cache holds only the functions that have run. So the first runs each add theirs, and later ones ever more rarely.
  if (writes < 3 || Date.now() - (stored?.readDoubleLE(5) ?? 0) > Math.min(1000 * 4 ** writes, DAY_MS)) {
    writeAtExit(cacheFile, script, writes + 1);
  }
  const bundle = { exports: {} };
  script.runInThisContext()(requireFromBundle, bundle, bundle.exports, __filename, BUILD_ID);
  loaded.set(name, bundle.exports);
  return bundle.exports;
}

function requireFromBundle(id: string): unknown {
  const name = SEPARATE[id];
  if (name === undefined) return require(id);
  // The kit imports this one for everyone, and many runs match no glob.
  if (id === "micromatch") return deferred(name);
  return loadBundle(name);
}

/** Stands in for a library that is a function with methods, until it is first used. */
function deferred(name: string): unknown {
  return new Proxy(() => {}, {
    get: (_, key) => Reflect.get(Object(loadBundle(name)), key),
    apply: (_, self, args) => Reflect.apply(Object(loadBundle(name)), self, args),
  });
}

function read(file: string): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    // V8 crashes on damaged data instead of rejecting it.
    return bytes.length > HEADER_BYTES && bytes.readUInt32LE(0) === crc32(bytes.subarray(4))
      ? bytes
      : undefined;
  } catch {
    return undefined;
  }
}

function writeAtExit(file: string, script: Script, writes: number): void {
  try {
    // Made now and not then: the worker ends a moment after the command, when its home may be gone.
    mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
    process.once("exit", () => write(file, script, writes));
  } catch {
    // Without the cache the next start is slower, and nothing else.
  }
}

function write(file: string, script: Script, writes: number): void {
  const draft = `${file}.${process.pid}`;
  try {
    const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), script.createCachedData()]);
    bytes.writeUInt8(Math.min(writes, 99), 4);
    bytes.writeDoubleLE(Date.now(), 5);
    bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
    writeFileSync(draft, bytes);
    renameSync(draft, file);
    for (const old of readdirSync(FOLDER).map((name) => `${FOLDER}/${name}`)) {
      if (Date.now() - statSync(old).mtimeMs > 14 * DAY_MS) rmSync(old);
    }
  } catch {
    // A full disk, or another run that was tidying up too.
  }
}
