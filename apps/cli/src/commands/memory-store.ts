import { realpathSync } from "node:fs";
import { plainFolder } from "../../../../checks/formats/folder.js";
import { type Finding, type Outcome, ok } from "../../../../checks/kit/index.js";
import { toWire } from "../gate/results.js";
import { fromCwd } from "../git/listed-paths.js";
import type { Repo } from "../git/repo.js";
import { scanPrivacy } from "../memory/privacy.js";
import { addEntry, draftEntry, type Wanted } from "../memory/store/add.js";
import { faultsOnDisk, reindexed, storeOnDisk, withStoreLocked, writeToStore } from "../memory/store/disk.js";
import { colorsFor, printJson, printProblem, say } from "../output/print.js";
import { renderFindings } from "../output/terminal.js";
import { inMemoryRepo, type MemoryFlags } from "./in-memory-repo.js";

const PRIVACY_BLOCK = 3;
const STORE_INVALID = 4;

export function add(name: string, flags: MemoryFlags & Wanted & { replace?: boolean }): Promise<number> {
  return inMemoryRepo(flags, async (repo, settings) => {
    const path = flags.path?.map((typed) => fromCwd(repo, typed, realpathSync(flags.repo ?? ".")));
    const draft = await draftEntry(repo, name, { ...flags, path });
    if (!draft.ok) return printProblem(draft.problem, flags);
    const place = { root: repo.root, env: process.env, policy: { packOptions: { memory: settings } } };
    const blocks = await scanPrivacy(place, { label: "The entry", text: draft.value });
    if (blocks.length > 0) {
      const findings = blocks.map(({ code, message, hint }) => ({ code, message, hint }));
      show(flags, "memory-privacy", { ok: false, findings }, "Nothing was written.");
      return PRIVACY_BLOCK;
    }
    const added = await addEntry(
      repo,
      plainFolder(settings.store),
      name,
      draft.value,
      flags.replace ?? false,
    );
    if (!added.ok) return printProblem(added.problem, flags);
    const { file, index } = added.value;
    show(
      flags,
      "memory-store",
      { ok: true, ...added.value },
      `Wrote ${file} and ${index}. Commit both to keep the entry.`,
    );
    return 0;
  });
}

export function index(flags: MemoryFlags & { validateOnly?: boolean }): Promise<number> {
  return inMemoryRepo(flags, async (repo, settings) => {
    const folder = plainFolder(settings.store);
    const done = flags.validateOnly
      ? await indexStore(repo, folder, false)
      : await withStoreLocked(repo, () => indexStore(repo, folder, true));
    if (!done.ok) return printProblem(done.problem, flags);
    const { entries, changed, findings } = done.value;
    const sound = findings.every(({ severity }) => severity === "warning");
    const state = entries === 0 ? `${folder} has no entries.` : "The index is up to date.";
    show(
      flags,
      "memory-store",
      { ok: sound, ...done.value },
      changed ? `Rewrote the index of ${folder}.` : sound ? state : "",
    );
    return sound ? 0 : STORE_INVALID;
  });
}

async function indexStore(
  repo: Repo,
  folder: string,
  rewrite: boolean,
): Promise<Outcome<{ entries: number; changed: boolean; findings: Finding[] }>> {
  const before = await storeOnDisk(repo, folder);
  if (!before.ok) return before;
  const store = rewrite ? reindexed(before.value) : before.value;
  const { name, text = "" } = store.readme;
  const changed = store.readme.text !== before.value.readme.text;
  const written = writeToStore(repo, folder, changed ? { [name]: text } : {});
  return written.ok
    ? ok({ entries: store.entries.length, changed, findings: await faultsOnDisk(repo, store) })
    : written;
}

function show(
  { json }: MemoryFlags,
  check: string,
  data: { ok: boolean; findings: Finding[] },
  last: string,
): void {
  const findings = data.findings.map((finding) => toWire(check, finding));
  const lines = [...renderFindings(findings, colorsFor("stdout")), last];
  if (json) printJson({ ...data, findings });
  else say("stdout", lines.filter(Boolean).join("\n"));
}
