import { existsSync } from "node:fs";
import { basename } from "node:path";
import { shellWord } from "../../../../../checks/kit/index.js";
import { isSwitchFile, lockFiles, SENTINEL_PREFIX, sentinelFile } from "../../discipline/switches.js";
import { fileChanges } from "../files/index.js";
import { below, physical } from "../files/physical.js";
import type { Ruling, Scene } from "../types.js";
import { denial } from "./denial.js";
import { vinayaCalls } from "./vinaya-calls.js";

const TOGGLES = ["disable", "enable", "lock", "unlock"];

export async function sentinelProtect(scene: Scene): Promise<Ruling[]> {
  const toggles = vinayaCalls(scene.script)
    .filter(([group, verb = ""]) => group === "discipline" && TOGGLES.includes(verb))
    .map((args) => forOperator(`vinaya discipline ${args[1]} is for the operator alone.`, args.slice(1)));
  const files = (await switchesChanged(scene)).map((path) =>
    forOperator(`This would change ${basename(path)}, which is a switch of the operator's.`, toggleFor(path)),
  );
  return [...toggles, ...files];
}

async function switchesChanged(scene: Scene): Promise<string[]> {
  const { env, sessionId, here } = scene;
  const set = [...lockFiles(here.repo), sentinelFile(env), sentinelFile(env, sessionId)].filter(existsSync);
  const changed = (await fileChanges(scene)).flatMap(({ path, like }) => {
    if (isSwitchFile(path)) return [path];
    return like === path ? set.filter((file) => below(path, physical(file)) !== undefined) : [];
  });
  return [...new Set(changed)];
}

function toggleFor(path: string): string[] {
  const name = basename(path);
  const isSet = existsSync(path);
  if (!name.toLowerCase().startsWith(SENTINEL_PREFIX)) return [isSet ? "unlock" : "lock"];
  const session = name.slice(SENTINEL_PREFIX.length);
  const isOne = session !== "global" && /^[\w.-]+$/.test(session);
  return [isSet ? "enable" : "disable", ...(isOne ? ["--session", session] : ["--global"])];
}

function forOperator(message: string, args: readonly string[]): Ruling {
  const hint = `Tell the operator why you need it. If they agree, they type in a terminal of their own: vinaya discipline ${args.map(shellWord).join(" ")}`;
  return denial("sentinel-protect", message, hint);
}
