// The costly part of loading a policy. It is a bundle of its own, which a hook reads only when the config is new.
import type { Outcome } from "../../../../checks/kit/index.js";
import { digest } from "../system/digest.js";
import type { Start } from "./gather.js";
import { resolvePolicy } from "./resolve.js";
import { definitionOf, type LoadedPolicy } from "./types.js";

export async function policyFrom(shared: Start, own?: Start): Promise<LoadedPolicy> {
  const loaded = await compile(shared, own);
  if (!loaded.ok) return loaded;
  const version = digest({ ...loaded.policy, sources: undefined });
  const checkVersions = Object.fromEntries(
    loaded.policy.checks.map((check) => [check.name, digest(definitionOf(check)).slice(0, 8)]),
  );
  return { ...loaded, policy: { ...loaded.policy, version, checkVersions } };
}

async function compile(shared: Start, own?: Start): Promise<LoadedPolicy> {
  if (shared.files.length === 0 && own === undefined) return { ok: true, policy: resolvePolicy({}).policy };
  const [{ gatherSources }, { compileSources }] = await Promise.all([
    import("./gather.js"),
    import("./compile.js"),
  ]);
  const gathered = await gatherSources(shared, own);
  if (!gathered.ok) return gathered;
  const loaded = compileSources(gathered.sources);
  const { root, projects, local } = gathered.sources;
  const sources = [...root, ...projects.flatMap(({ layers }) => layers), ...local].map(({ file }) => file);
  return loaded.ok ? { ...loaded, policy: { ...loaded.policy, sources } } : loaded;
}

/** What a config file says, whether or not this version knows its keys. */
export async function configData(bytes: Uint8Array): Promise<Outcome<unknown>> {
  const read = (await import("./document.js")).readDocument(bytes);
  return "slip" in read ? { ok: false, problem: read.slip[0] } : { ok: true, value: read.data };
}

export { whyAbsent } from "./absent.js";
