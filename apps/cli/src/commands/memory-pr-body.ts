import { commitNamed } from "../memory/ref.js";
import { write } from "../output/outlet.js";
import { printJson, printProblem, say } from "../output/print.js";
import { givenBody } from "../write/body.js";
import { bodyWithMemory } from "../write/with-memory.js";
import { inNamedRepo, type MemoryFlags } from "./in-memory-repo.js";

export function prBody(flags: MemoryFlags & { base: string; bodyFile?: string }): Promise<number> {
  return inNamedRepo(flags, async (repo) => {
    const base = await commitNamed(repo, flags.base);
    if (!base.ok) return printProblem(base.problem, flags);
    const head = await commitNamed(repo, "HEAD");
    if (!head.ok) return printProblem(head.problem, flags);
    const given = await givenBody({ bodyFile: flags.bodyFile ?? "-" });
    if (!given.ok) return printProblem(given.problem, flags);
    const built = await bodyWithMemory(repo, { base: base.value, head: head.value }, given.value ?? "");
    if (!built.ok) return printProblem(built.problem, flags);

    const { body, notes } = built.value;
    for (const note of notes) say("stderr", `note: ${note}`);
    if (flags.json) printJson({ body, changed: body !== given.value });
    else write("stdout", body);
    return 0;
  });
}
