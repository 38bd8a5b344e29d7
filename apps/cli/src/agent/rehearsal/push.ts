// The ref lines that `git push` would hand to the pre-push hook. The remote is not asked.
import type { PushedRef } from "../../../../../checks/kit/index.js";
import type { GitOptions } from "../../git/options.js";
import type { Repo } from "../../git/repo.js";
import type { Clone } from "./clone.js";

export type Sending = { remote: string; refs: PushedRef[] } | { unforeseen: string };

export async function sendingOf(clone: Clone, repo: Repo, given: GitOptions): Promise<Sending> {
  const { has, operands, values, strays } = given;
  if (has("delete")) return { remote: "", refs: [] };
  const cause = clone.doubts.head ?? clone.doubts.refs;
  if (cause) return { unforeseen: `what it sends depends on ${cause}` };
  if (strays.length > 0) return { unforeseen: `${strays[0]} is no option that Vinaya knows` };
  const words = operands.map((word) =>
    CURRENT_BRANCH.test(word.text) ? { text: "HEAD", known: true } : word,
  );
  if (!words.every(({ known }) => known))
    return { unforeseen: "a variable or a substitution names what it sends" };

  const { config, branch } = repo;
  const [named = values("repo").at(-1)?.text, ...typed] = words.map(({ text }) => text);
  const settings = [`branch.${branch}.pushremote`, "remote.pushdefault", `branch.${branch}.remote`];
  const remote = named ?? settings.map((key) => config.get(key)).find(Boolean) ?? "origin";
  if (!config.has(`remote.${remote}.url`))
    return { unforeseen: "this clone does not know what that remote holds" };

  const specs = typed.flatMap((spec, at) =>
    spec === "tag" ? [] : typed[at - 1] === "tag" ? `refs/tags/${spec}` : spec,
  );
  if (["all", "branches", "mirror"].some(has)) specs.push("refs/heads/*");
  if (has("tags") || has("mirror")) specs.push("refs/tags/*");
  if (specs.length === 0) specs.push(...defaultSpecs(repo, remote));
  const local = new Map(repo.refs);
  if (specs.some((spec) => spec.includes("refs/tags/*"))) {
    const tags = await repo.git.text(["for-each-ref", "--format=%(refname) %(objectname)", "refs/tags"]);
    for (const [name, id] of tags.split("\n").map((line) => line.split(" ")))
      if (name && id) local.set(name, id);
  }
  const tracked = (ref: string): string | undefined =>
    repo.refs.get(ref.replace("refs/heads/", `refs/remotes/${remote}/`));

  const refs: PushedRef[] = [];
  for (const [source, target] of specs.flatMap((spec) => expand(spec, [...local.keys()], tracked))) {
    const found = await resolveSource(clone, local, source);
    // Git refuses such a push before it runs a hook.
    if (found === undefined) return { remote, refs: [] };
    const [localRef, localSha] = found;
    const folder = localRef.startsWith("refs/tags/") ? "tags" : "heads";
    const remoteRef =
      !target || target === "HEAD"
        ? localRef
        : target.startsWith("refs/")
          ? target
          : `refs/${folder}/${target}`;
    const remoteSha =
      (remoteRef.startsWith("refs/heads/") && tracked(remoteRef)) || "0".repeat(localSha.length);
    if (remoteSha !== localSha) refs.push({ localRef, localSha, remoteRef, remoteSha });
  }
  return { remote, refs };
}

const CURRENT_BRANCH = /^\$\(git (branch --show-current|rev-parse --abbrev-ref HEAD)\)$/;

function defaultSpecs({ config, branch }: Repo, remote: string): string[] {
  const configured = config.get(`remote.${remote}.push`);
  if (configured) return [configured];
  const mode = config.get("push.default");
  if (mode === "matching") return [":"];
  if (mode === "nothing" || branch === undefined) return [];
  const upstream = /^(upstream|tracking)$/.test(mode ?? "") && config.get(`branch.${branch}.merge`);
  return [upstream ? `HEAD:${upstream}` : "HEAD"];
}

/** The sources of one refspec, each with its target. A deletion has none. */
function expand(
  spec: string,
  names: string[],
  tracked: (ref: string) => string | undefined,
): [string, string?][] {
  const [source = "", target] = spec.replace(/^\+/, "").split(":");
  if (source === "") {
    return target
      ? []
      : names.filter((name) => name.startsWith("refs/heads/") && tracked(name)).map((name) => [name]);
  }
  const [before = "", after] = source.split("*");
  if (after === undefined) return [[source, target]];
  return names
    .filter((name) => name.startsWith(before) && name.endsWith(after))
    .map((name) => [name, target?.replace("*", () => name.slice(before.length, name.length - after.length))]);
}

async function resolveSource(
  { repo, head }: Clone,
  local: ReadonlyMap<string, string>,
  source: string,
): Promise<[string, string] | undefined> {
  if (source === "HEAD" || source === "@") {
    return head ? [repo.branch ? `refs/heads/${repo.branch}` : "HEAD", head] : undefined;
  }
  for (const name of [source, `refs/heads/${source}`]) {
    const id = local.get(name);
    if (id) return [name, id];
  }
  const tag = await repo.objects.read(`refs/tags/${source}`, 0);
  if (tag) return [`refs/tags/${source}`, tag.id];
  const object = await repo.objects.read(head ? source.replace(/^(HEAD|@)(?=[~^])/, head) : source, 0);
  return object && [source, object.id];
}
