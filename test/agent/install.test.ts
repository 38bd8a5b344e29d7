import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { SETTINGS } from "../../apps/cli/src/install/agents/entries.js";
import { settingsFault, withEntries, withoutEntries } from "../../apps/cli/src/install/agents/settings.js";
import { tempRepo } from "../support/repo.js";

const CLAUDE = ".claude/settings.json";
const MINE = { matcher: "Bash", hooks: [{ type: "command", command: "./mine.sh" }] };
const OWN = `\uFEFF{\r\n\t// Ours.\r\n\t"model": "x",\r\n\t"hooks": {\r\n\t\t"PreToolUse": [\r\n\t\t\t${JSON.stringify(MINE)} // Keep.\r\n\t\t],\r\n\t\t"Stop": [ ]\r\n\t}\r\n}`;
const status = (repo) => repo.git("status", "--porcelain", "--untracked-files=all");
const agent = (repo, ...args) => repo.vinaya("agent", ...args, "--yes");

test("install merges, twice changes nothing, and uninstall restores every byte", async () => {
  const repo = await tempRepo({
    config: "# Our rules.\npacks:\n  hygiene: true # Stays.\n",
    files: { [CLAUDE]: OWN },
  });
  expect((await repo.vinaya("agent", "install", "claude", "--dry-run")).stdout).toContain(
    `update  ${CLAUDE}`,
  );
  expect((await repo.vinaya("agent", "install", "claude")).stderr).toContain("--yes");
  expect((await agent(repo, "install", "emacs")).stderr).toContain("claude, codex, cursor");
  expect(await status(repo)).toBe("");

  expect((await agent(repo, "install", "claude")).exitCode).toBe(0);
  const text = repo.read(CLAUDE);
  expect(text).toMatch(/^\uFEFF\{\r\n\t\/\/ Ours\./);
  expect(text).not.toMatch(/[^\r]\n/);
  expect(parse(text.slice(1)).hooks.PreToolUse).toEqual([MINE, SETTINGS.claude.entries.PreToolUse]);
  expect(repo.read("vinaya.config.yaml")).toBe(
    "# Our rules.\npacks:\n  hygiene: true # Stays.\n  agent-guard: true\n",
  );
  expect((await agent(repo, "install", "claude")).stdout).toBe("Nothing to change.");
  expect((await agent(repo, "install", "codex")).stdout).toContain("until you trust them");
  await agent(repo, "install", "cursor");
  expect(JSON.parse(repo.read(".cursor/hooks.json")).version).toBe(1);

  await agent(repo, "uninstall", "claude");
  expect(repo.read(CLAUDE)).toBe(OWN);
  expect(repo.read("vinaya.config.yaml")).toContain("agent-guard");
  for (const name of ["cursor", "codex"]) await agent(repo, "uninstall", name);
  expect(await status(repo)).toBe("");
  expect([".vinaya", ".codex", ".cursor"].filter((path) => repo.exists(path))).toEqual([]);
  expect((await agent(repo, "uninstall", "codex")).stdout).toBe("Nothing to change.");
});

test("a session's events come and go with its pack, and doctor says when they are behind", async () => {
  const config = (isOn) => ({
    "vinaya.config.yaml": `packs:\n  agent-guard: true\n  work-session: ${isOn}\n`,
  });
  const own = OWN.replace('"Stop"', '"PreCompact": [ ],\r\n\t\t"Stop"');
  const repo = await tempRepo({ files: { [CLAUDE]: own, ...config(false) } });
  const diagnosis = async () => (await repo.vinaya("doctor")).all;
  await repo.vinaya("init", "--yes");
  await agent(repo, "install", "claude");
  const without = repo.read(CLAUDE);
  expect(without).not.toMatch(/Session|PostToolUse/);

  repo.write(config(true));
  expect(await diagnosis()).toContain("before the pack work-session was switched on");
  await repo.vinaya("upgrade", "--yes");
  const { hooks } = parse(repo.read(CLAUDE).slice(1));
  expect(Object.keys(hooks).sort().join()).toBe(
    "PostToolUse,PreCompact,PreToolUse,SessionEnd,SessionStart,Stop",
  );
  expect(hooks.SessionEnd[0].hooks[0].timeout).toBeGreaterThanOrEqual(60);
  expect(await diagnosis()).not.toContain(CLAUDE);

  repo.write(config(false));
  expect(await diagnosis()).toContain("before the pack work-session was switched off");
  await repo.vinaya("upgrade", "--yes");
  expect(repo.read(CLAUDE)).toBe(without);

  repo.write(config(true));
  for (const verb of ["install", "uninstall"]) await agent(repo, verb, "claude");
  expect(repo.read(CLAUDE)).toBe(own);
});

test("a broken settings file is refused, and nothing is written", async () => {
  const repo = await tempRepo();
  for (const [text, fault] of [
    ['{\n"hooks": {', "not valid JSON at line 2"],
    ["[]", "does not hold a JSON object"],
    ['{"hooks": {"Stop": {}}}', '"hooks.Stop" that is not a list'],
    ['{"hooks": {}, "hooks": {}}', "more than once"],
  ]) {
    repo.write({ [CLAUDE]: text });
    expect(await agent(repo, "install", "claude")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(fault),
    });
    expect([repo.read(CLAUDE), await status(repo)]).toEqual([text, `?? ${CLAUDE}`]);
  }
  repo.write({ ".claude": null });
  await agent(repo, "install", "claude");
  await agent(repo, "uninstall", "claude");
  expect(await status(repo)).toBe("");
});

test("doctor reports what upgrade repairs, and eject removes it all", async () => {
  const repo = await tempRepo();
  await repo.vinaya("init", "--yes");
  await agent(repo, "install", "claude");
  const codes = async () =>
    (await repo.vinaya("doctor", "--json")).stdout.match(/(?<="code":")agent-[\w-]+/g);
  expect(await codes()).toEqual(["agent-armed"]);
  const installed = repo.read(CLAUDE);

  repo.write({ ".vinaya/agent/hook.sh": null, [CLAUDE]: installed.replace("600", "5") });
  expect(await codes()).toEqual(["agent-script-missing", "agent-settings-outdated"]);
  await repo.vinaya("upgrade", "--yes");
  expect(await codes()).toEqual(["agent-armed"]);
  expect(repo.read(CLAUDE)).toBe(installed);

  expect((await repo.vinaya("eject", "--yes")).stdout).not.toContain("note:");
  expect(await status(repo)).toBe("");
  expect([".vinaya", ".claude"].filter((path) => repo.exists(path))).toEqual([]);
});

test("in any layout, the entries go in once and come out without a trace", () => {
  const list = fc.constantFrom([], [MINE], [MINE, MINE]);
  const hooks = fc.record({ PreToolUse: list, Stop: list, stop: list, Other: list }, { requiredKeys: [] });
  const data = fc.record(
    { version: fc.constant(1), hooks, env: fc.constant({ A: "//" }) },
    { requiredKeys: [] },
  );
  const restyle = fc.subarray([
    (text) => text.replaceAll("[]", "[\n]").replaceAll("{}", "{ }"),
    (text) => text.replace(/([\]}])(\s*[\]}])/g, "$1,$2"),
    (text) => text.replaceAll("\n", " // Note.\n"),
    (text) => text.replace("{", "{/* , */"),
    (text) => `${text}\n`,
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => `\uFEFF${text}`,
  ]);
  const document = fc
    .tuple(data, fc.constantFrom(0, 2, 4, "\t"), restyle)
    .map(([value, step, styles]) =>
      styles.reduce((text, style) => style(text), JSON.stringify(value, null, step)),
    );
  const file = fc.oneof(
    { weight: 9, arbitrary: document },
    { weight: 1, arbitrary: fc.constantFrom(undefined, "", "\n", "// Soon.") },
  );
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(SETTINGS)), file, (settings, original) => {
      const { text, traces } = withEntries(settings, original);
      expect(settingsFault(settings, text).ok).toBe(true);
      for (const [event, entry] of Object.entries(settings.entries)) {
        expect(parse(text.replace("\uFEFF", "")).hooks[event].at(-1)).toEqual(entry);
      }
      expect(withEntries(settings, text, traces)).toEqual({ text, traces });
      expect(withoutEntries(settings, text, traces)).toBe(original);
    }),
    { seed: 6, numRuns: 500 },
  );
});
