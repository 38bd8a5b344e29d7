// The `vinaya` command. It runs the bundle through V8's code cache, which saves compiling it at every hook.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { userCacheDir } from "./system/user-cache.js";

/** A digest of the bundle, put in by the build. V8 itself compares only the source's length. */
declare const BUILD_ID: string;

const DAY_MS = 86_400_000;
const HEADER_BYTES = 5;
/** The cache holds only the functions that have run, so the first few runs each add theirs. */
const LEARNING_RUNS = 3;

interface Stored {
  data: Buffer;
  runs: number;
  ageMs: number;
}

function load(file: string): Stored | undefined {
  try {
    const bytes = readFileSync(file);
    // V8 crashes on damaged data instead of rejecting it.
    if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return undefined;
    const ageMs = Date.now() - statSync(file).mtimeMs;
    return { data: bytes.subarray(HEADER_BYTES), runs: bytes.readUInt8(4), ageMs };
  } catch {
    return undefined;
  }
}

function store(file: string, script: Script, runs: number): void {
  const folder = dirname(file);
  const draft = `${file}.${process.pid}`;
  try {
    const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), script.createCachedData()]);
    bytes.writeUInt8(Math.min(runs, LEARNING_RUNS), 4);
    bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, bytes);
    renameSync(draft, file);
    for (const name of readdirSync(folder)) {
      if (Date.now() - statSync(join(folder, name)).mtimeMs > 14 * DAY_MS) rmSync(join(folder, name));
    }
  } catch {
    // Without the cache the next start is slower, and nothing else.
  }
}

const bundle = join(__dirname, "main.cjs");
const role = ["check", "__worker"].find((name) => name === process.argv[2]) ?? "other";
const cacheFile = join(userCacheDir(), "code", `${BUILD_ID}-${process.version}-${process.arch}-${role}`);
const stored = load(cacheFile);
// The build escapes everything past ASCII and wraps the bundle in a function.
const script = new Script(readFileSync(bundle, "latin1"), { filename: bundle, cachedData: stored?.data });
const runs = script.cachedDataRejected ? 0 : (stored?.runs ?? 0);

if (runs < LEARNING_RUNS || (stored?.ageMs ?? 0) > DAY_MS) {
  process.once("exit", () => store(cacheFile, script, runs + 1));
}
script.runInThisContext()(require, __filename, BUILD_ID);
