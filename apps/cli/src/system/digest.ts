import type { Hash } from "node:crypto";

/** Loading `node:crypto` takes several milliseconds, which a run that hashes nothing is spared. */
export function hasher(algorithm: "sha1" | "sha256"): Hash {
  return process.getBuiltinModule("node:crypto").createHash(algorithm);
}

/** 128 bits of SHA-256 over a value's JSON, as hex. */
export function digest(value: unknown): string {
  return hasher("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}
