// Long tables of commands go through the guards in this process, on a real repository.
import { onTestFinished, vi } from "vitest";
import { runGuards } from "../../apps/cli/src/agent/run-guards.js";
import { readScript } from "../../apps/cli/src/agent/shell/read.js";
import { Workplaces } from "../../apps/cli/src/agent/workplaces.js";

/** `hear` gives the rulings on a command, and `caught` the commands of a list that get a code. */
export async function guardsOf(repo) {
  // The bundler would have filled this in.
  vi.stubGlobal("__build", "in-process");
  const places = new Workplaces(repo.env);
  onTestFinished(() => places.close());
  const opened = await places.at(repo.dir);
  if (!opened.ok) throw new Error(opened.problem.hint);
  const here = opened.value;
  const hear = async (command) =>
    runGuards({
      ...{ agent: "claude", cwd: repo.dir, sessionId: "s1", env: repo.env, here },
      action: { kind: "shell", command },
      script: await readScript(command, repo.dir, (name) => here.repo.config.get(`alias.${name}`)),
      at: (folder) => places.at(folder),
    });
  const caught = async (code, commands) => {
    const found = [];
    for (const command of commands)
      if ((await hear(command)).some((one) => one.code === code)) found.push(command);
    return found;
  };
  return { hear, caught };
}
