import { posix } from "node:path";
import { fieldsOf, isFields } from "../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { CheckFields } from "../../policy/schema.js";
import { GIT_HOOKS, INDEX_STAGES } from "../../policy/stages.js";
import {
  commandOf,
  isPlainCommand,
  OWN_INDEX,
  READ_PUSHED_REFS,
  RESERVED,
  scriptWith,
  withoutCarried,
} from "./commands.js";
import { readMapping, readText } from "./documents.js";
import { Origin, type Scene, type Source, type Translation } from "./source.js";

const FOLDER = ".husky";
/** The lines with which husky 5 to 8 begin each script. */
const PREAMBLE = /^#!.*\n?|^(?:\.|source) .*\/_\/husky\.sh"?[ \t]*$\n?/gm;
const OTHER_HOOK =
  /^(?:pre-receive|update|post-receive|post-update|push-to-checkout|sendemail-validate|reference-transaction|post-index-change)$/;
/** These have no use for the refs that a pre-push hook is given. */
const PROJECT_TASK = /^(?:npm|pnpm|yarn|bun) (?:run )?(?:test|lint|build|type-?check)(?::[\w:-]+)?$/;
const NO_STAGE = "Vinaya has no stage for this hook.";

export const husky: Source = {
  name: "husky",
  async read(scene, into) {
    const helpers = readScripts(scene, into);
    const settings = readSettings(scene, into);
    if (!settings.ok || into.files.length === 0) return settings;
    const places = into.files.map((file) =>
      file === "package.json" ? "the husky key of package.json" : file,
    );
    const keep = helpers.length > 0 ? ` Keep what the checks still use of ${helpers.join(", ")}.` : "";
    const gone = places.filter((place) => !helpers.includes(place));
    into.cleanUp.push(
      `${gone.length > 0 ? `Delete ${gone.join(", ")}, and uninstall` : "Uninstall"} husky.${keep}`,
    );
    return ok(undefined);
  },
};

/** Gives the files of husky's folder that a check may still need. */
function readScripts(scene: Scene, into: Translation): string[] {
  const helpers: string[] = [];
  for (const path of scene.paths.filter((file) => `/${file}`.includes(`/${FOLDER}/`))) {
    const [hook, origin] = [posix.basename(path), new Origin(path)];
    if (!GIT_HOOKS.includes(hook) && !OTHER_HOOK.test(hook)) {
      if (hook !== ".gitignore" && !path.includes("/_/")) helpers.push(path);
      continue;
    }
    if (posix.basename(posix.dirname(path)) !== FOLDER) continue;
    const folder = scene.repo.config.get("core.hookspath") ?? "";
    if (posix.dirname(path) !== FOLDER && !posix.normalize(folder).startsWith(posix.dirname(path))) {
      into.leave(origin, "This folder is not the one that core.hooksPath names.");
      continue;
    }
    into.files.push(path);
    const text = readText(scene.repo, path);
    if (/^#!(?!.*\b(?:ba|da)?sh\b)/.test(text)) {
      helpers.push(path);
      addHook(hook, { run: commandOf([path], "{args}") }, origin, into);
      continue;
    }
    const script = withoutCarried(text.replace(PREAMBLE, ""), scene, origin, into);
    if (script !== "") addHook(hook, workOf(hook, script, path, /^#!.*bash/.test(text)), origin, into);
  }
  return helpers;
}

/** Up to version 4, husky took its commands from `package.json` or a `.huskyrc`. */
function readSettings(scene: Scene, into: Translation): Outcome<unknown> {
  const found: [Origin, unknown][] = [[new Origin("package.json", "husky"), scene.manifest.husky]];
  for (const path of scene.paths.filter((file) =>
    /^(?:\.huskyrc(?:\.\w+)?|husky\.config\.c?js)$/.test(file),
  )) {
    const read = path.endsWith("js") ? ok({}) : readMapping(scene.repo, path);
    if (!read.ok) return read;
    if (path.endsWith("js"))
      into.leave(new Origin(path), "Save its hooks as .huskyrc.json, and run this again.");
    found.push([new Origin(path), read.value]);
  }
  for (const [origin, settings] of found) {
    if (!isFields(settings)) continue;
    into.files.push(origin.file);
    into.leaveUnknownKeys(origin, settings, ["hooks"]);
    for (const [hook, command] of Object.entries(fieldsOf(settings.hooks))) {
      const place = origin.at("hooks").at(hook);
      if (typeof command !== "string") into.leave(place, "This is no command.");
      const script = typeof command === "string" ? withoutCarried(command, scene, place, into) : "";
      if (script === "") continue;
      if (script.includes("GIT_STDIN"))
        into.differs(place, "HUSKY_GIT_STDIN is not set. Read standard input.");
      const params = script.includes("HUSKY_GIT_PARAMS") ? 'export HUSKY_GIT_PARAMS="$*"\n' : "";
      // Version 4 went on after a command that failed.
      const lenient = /[;\n]/.test(script) ? "set +e\n" : "";
      addHook(hook, workOf(hook, params + lenient + script, hook, false), place, into);
    }
  }
  return ok(undefined);
}

function workOf(hook: string, script: string, name: string, isBash: boolean): CheckFields {
  if (PROJECT_TASK.test(script)) return { run: script };
  if (hook !== "pre-push" && isPlainCommand(script) && !RESERVED.test(script)) return { run: script };
  const work = scriptWith(hook === "pre-push" ? `${READ_PUSHED_REFS}\n${script}` : script, name, "{args}");
  return isBash ? { ...work, run: "bash" } : work;
}

/** A script may stage files or edit the message, so it runs where husky ran it. */
function addHook(hook: string, work: CheckFields, origin: Origin, into: Translation): void {
  if (!GIT_HOOKS.includes(hook)) {
    into.leave(origin, NO_STAGE);
    return;
  }
  if (String(work.args).includes("/dev/tty")) into.differs(origin, "A check has no terminal to ask on.");
  into.add(origin, hook, {
    ...work,
    stages: [hook],
    inPlace: true,
    env: INDEX_STAGES.includes(hook) ? OWN_INDEX : {},
  });
}
