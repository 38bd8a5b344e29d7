import type { Hash } from "node:crypto";

/** Loading `node:crypto` takes several milliseconds, which a run that hashes nothing is spared. */
export function hasher(algorithm: "sha1" | "sha256"): Hash {
  return process.getBuiltinModule("node:crypto").createHash(algorithm);
}

/** 128 bits of SHA-256 over a value's JSON, as hex. */
export function digest(value: unknown): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(value)).slice(0, 32);
}
