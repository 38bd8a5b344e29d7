import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { agentGuards, builtinChecks, packs } from "../../../../checks/registry.js";
import { openRepo } from "../git/repo.js";
import { COMMAND_NAMES } from "../output/command-names.js";
import { describeBuiltin, describeCommand } from "../output/manual.js";
import { printJson, printProblem, say } from "../output/print.js";
import { asTyped, plain } from "../output/text.js";
import { builtinCheck, notSwitchedOn } from "../policy/builtins.js";
import { loadPolicy } from "../policy/load.js";
import { resolvePolicy } from "../policy/resolve.js";
import type { Policy } from "../policy/types.js";
import { nearest } from "../system/nearest.js";
import { CODE_TABLES, knownCodes } from "./code-tables.js";

interface Explanation {
  kind: "check" | "code" | "pack";
  name: string;
  /** Markdown. */
  text: string;
}

export async function explain(topic: string, { json = false }: { json?: boolean }): Promise<number> {
  const policy = await policyHere();
  // A project's folder is the one part of a name that may hold capitals.
  const exact = policy.checks.some(({ name }) => name === topic);
  const found = lookUp(exact ? topic : topic.trim().toLowerCase(), policy);
  if (!found.ok) return printProblem(found.problem, { json });
  if (json) printJson(found.value);
  else say("stdout", asTyped(plain(`${found.value.name}\n\n${found.value.text}`)));
  return 0;
}

/** Help must work where nothing else does: outside a repository, and with a broken config. */
export async function policyHere(): Promise<Policy> {
  const repo = await openRepo(process.cwd(), process.env);
  const loaded = repo.ok ? await loadPolicy(repo.value.root) : undefined;
  return loaded?.ok ? loaded.policy : resolvePolicy({}).policy;
}

function lookUp(name: string, policy: Policy): Outcome<Explanation> {
  const definition = builtinChecks.find((core) => core.name === name);
  const own = policy.checks.find((known) => known.name === name);
  const check = own ?? (definition && builtinCheck(definition, {}));
  if (check !== undefined) {
    const off = policy.off.find((entry) => entry.name === name);
    const text =
      definition && check.work.kind === "builtin"
        ? describeBuiltin(definition, check)
        : describeCommand(check);
    const dormant = own ? undefined : notSwitchedOn(name);
    const state = off
      ? `${off.source} switches this check off.`
      : dormant && `${dormant.message} ${dormant.hint}`;
    return ok({ kind: "check", name, text: state ? `${state}\n\n${text}` : text });
  }

  const pack = packs.find((known) => known.name === name);
  if (pack !== undefined) {
    const off = `This pack is not switched on. Set packs.${name} to true in the config.`;
    const checks = [...pack.checks, ...(pack.guards ?? [])]
      .map((one) => `- \`${one.name}\`: ${one.summary}`)
      .join("\n");
    const parts = [...(policy.packs.includes(name) ? [] : [off]), pack.summary, checks, pack.details];
    return ok({ kind: "pack", name, text: parts.join("\n\n") });
  }
  const guard = agentGuards.find((known) => known.name === name);
  if (guard !== undefined) return ok({ kind: "check", name, text: describeBuiltin(guard) });

  const owners = CODE_TABLES.filter(({ codes }) => Object.hasOwn(codes, name));
  const help = owners[0]?.codes[name];
  if (help !== undefined) {
    const more = owners.flatMap((owner) =>
      owner.name ? [`\nFor its rules and options: vinaya explain ${owner.name}`] : [],
    );
    return ok({
      kind: "code",
      name,
      text: `${help.meaning}\n\nTo recover: ${help.cure}\n${more.join("")}`.trimEnd(),
    });
  }

  const unknown = `No check, pack or code is named "${name}".`;
  if (COMMAND_NAMES.includes(name))
    return failure("topic-unknown", unknown, `For the command, run: vinaya ${name} --help`);
  const topics = [
    ...[...policy.checks, ...builtinChecks, ...agentGuards, ...packs].map((known) => known.name),
    ...knownCodes(),
  ];
  const meant = nearest(name, topics);
  const hint = meant ? `Did you mean ${meant}?` : "List the checks with: vinaya check --all --plan";
  return failure("topic-unknown", unknown, hint);
}
