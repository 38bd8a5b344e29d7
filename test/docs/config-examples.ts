// Gives each example of a config, in a block or in a sentence, to the policy compiler.
import { parse, stringify } from "yaml";
import { loadPolicy } from "../../apps/cli/src/policy/load.js";
import { agentGuards, builtinChecks, packs } from "../../checks/registry.js";
import schema from "../../config/vinaya.schema.json";
import { emptyRepo, Repo, tempDir } from "../support/repo.js";
import { BESIDE, NO_CONFIG } from "./exceptions.js";
import { stepsOf } from "./pages.js";

const choices = (node) => (typeof node === "object" ? [node, ...(node.anyOf ?? []).flatMap(choices)] : []);

function hasKey(node, [key, ...below]) {
  if (key === undefined) return typeof node === "object";
  return choices(node).some((one) => hasKey(one.properties?.[key] ?? one.additionalProperties, below));
}

const isBuiltin = (name) => [...builtinChecks, ...agentGuards].some((check) => check.name === name);

async function problemsOf(files) {
  const root = tempDir();
  // Git is asked whether it tracks a local file.
  const repo = "vinaya.local.yaml" in files ? await emptyRepo() : new Repo(root, root, {});
  repo.write(files);
  const loaded = await loadPolicy(repo.dir, { env: repo.env });
  return loaded.ok ? [] : loaded.problems;
}

/** A block is the root config, unless its first line is a comment that names another file. */
function blocksOf(page) {
  const printed = page.blocks
    .flatMap(stepsOf)
    .filter(({ command }) => /^cat \S+\.ya?ml$/.test(command))
    .map(({ shown }) => shown);
  return [...page.blocks.filter(({ lang }) => lang === "yaml").map(({ text }) => text), ...printed]
    .filter((text) => !NO_CONFIG.some(({ holds }) => text.includes(holds)))
    .map((text) => ({
      text,
      files: {
        ...BESIDE.find(({ holds }) => text.includes(holds))?.files(page),
        [/^# (\S*vinaya\.\w+\.yaml)\n/.exec(text)?.[1] ?? "vinaya.config.yaml"]: text,
      },
    }));
}

/** `logs: false` stands at the top, `exec-bits: false` under `checks`, and `fix: true` in a check. */
function spanAsConfig(text) {
  const [, key, value] = /^([\w.-]+): (.+)$/.exec(text) ?? [];
  if (key === undefined || /<.*>|…/.test(value) || NO_CONFIG.some(({ holds }) => text === holds))
    return undefined;
  const path = key.split(".");
  const nested = () => path.reduceRight((inner, name) => ({ [name]: inner }), parse(value));
  if (hasKey(schema, path.slice(0, 1))) return nested();
  if (isBuiltin(key)) return { checks: nested() };
  if (hasKey(schema, ["checks", "a/b", path[0]]))
    return { checks: { "a/b": { run: "tool {files}", ...nested() } } };
  const pack = packs.find(({ name }) => hasKey(schema, ["packs", name, path[0]]));
  return pack && { packs: { [pack.name]: nested() } };
}

function spansOf(page) {
  return page.spans.flatMap((text) => {
    const config = spanAsConfig(text);
    if (config === undefined) return [];
    // A sentence about a pack's check takes it for granted that the pack is on.
    const pack = packs.find(({ checks, guards = [] }) =>
      [...checks, ...guards].some(({ name }) => name in (config.checks ?? {})),
    );
    const whole = { ...(pack && { packs: { [pack.name]: true } }), ...config };
    return [{ text, files: { "vinaya.config.yaml": stringify(whole) } }];
  });
}

export async function configFaults(page) {
  const faults = page.spans
    .filter((text) => /^\w+(\.[\w-]+)+$/.test(text) && !/\.(json|ya?ml|md|ts|mjs)$/.test(text))
    .filter((text) => hasKey(schema, text.split(".").slice(0, 1)) && !hasKey(schema, text.split(".")))
    .filter((text) => !NO_CONFIG.some(({ holds }) => text === holds))
    .map((text) => `${text}: no such config key`);
  for (const { text, files } of [...blocksOf(page), ...spansOf(page)]) {
    for (const { message } of await problemsOf(files)) faults.push(`${text.split("\n")[0]}: ${message}`);
  }
  return faults;
}
