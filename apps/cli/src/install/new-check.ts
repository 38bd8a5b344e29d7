import { existsSync } from "node:fs";
import { join } from "node:path";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import onKit from "../../../../config/templates/check-on-kit.tpl";
import plain from "../../../../config/templates/check-plain.tpl";
import type { Repo } from "../git/repo.js";
import { checkNameFault } from "../policy/names.js";
import type { Change } from "./changes.js";
import { configChanges, editConfig, openConfig } from "./config-file.js";
import { stagingForMode } from "./generated.js";
import { readProject } from "./project.js";
import { fill } from "./template.js";
import { readEditable } from "./tree-files.js";

export async function planNewCheck(repo: Repo, name: string): Promise<Outcome<Change[]>> {
  const fault = checkNameFault(name);
  if (fault !== undefined) return { ok: false, problem: fault };
  const project = readProject(repo.root);
  const config = project.ok ? await openConfig(repo, project.value) : project;
  if (!config.ok) return config;
  const { checks, off } = config.value.policy;
  if ([...checks, ...off].some((check) => check.name === name)) {
    return failure("check-exists", `${config.value.path} already has ${name}.`, "Choose another name.");
  }
  const path = `checks/bin/${name.slice(name.indexOf("/") + 1)}.mjs`;
  const existing = readEditable(repo, path);
  if (!existing.ok) return existing;
  if (existing.value !== undefined) {
    return failure("check-exists", `${path} already exists.`, "Choose another name, or move that file.");
  }

  const edited = editConfig(config.value, ["checks", name], {
    run: `node ${path}`,
    env: { VINAYA_CONTEXT: true },
  });
  if (!edited.ok) return edited;
  const starter = existsSync(join(repo.root, "node_modules/vinaya/package.json")) ? onKit : plain;
  return ok([
    { kind: "create", path: join(repo.root, path), content: fill(starter, { NAME: name }), executable: true },
    ...configChanges(repo, edited.value, `with ${name}`),
    ...(await stagingForMode(repo, [path])),
  ]);
}
