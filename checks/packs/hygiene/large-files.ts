import { adviceFor, gitOn } from "../../core/shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { isLockfile } from "../../formats/lockfiles.js";
import { type BuiltinCheck, defineCheck } from "../../kit/index.js";
import { changedFiles, ENV, formerBlob, hasNewContent, TIMEOUT_MS } from "./files.js";

export const largeFiles: BuiltinCheck = defineCheck({
  name: "large-files",
  summary: "Refuses a file that the change takes over a size limit.",
  why: "Every clone downloads a large file for good, even after it is deleted.",
  details: `The size is that of what git stores, so a file in Git LFS is as small as its pointer.

A file that was already over the limit in the base may be edited and renamed. Lockfiles have no limit: \`*.lock\`, \`package-lock.json\`, \`pnpm-lock.yaml\`, \`go.sum\` and their like.`,
  codes: {
    "file-too-large": {
      meaning: "A file is new and over the limit, or has grown past it.",
      cure: "Take it out of the change, store it with Git LFS, or add it to the check's `exclude`.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: {
    maxFileKb: {
      key: "packs.hygiene.maxFileKb",
      type: "integer",
      default: 1024,
      description: "The largest size of a file, in KiB.",
      stricter: "lower",
    },
  },
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    const files = (await changedFiles(context))?.filter(
      (file) => hasNewContent(file) && !isLockfile(file.path),
    );
    if (files === undefined) return [unknownChanges];
    const blobs = files.flatMap((file) => [file.blob, formerBlob(file) ?? file.blob]);
    const kib = (await context.sizes(blobs)).map((bytes) => Math.ceil(bytes / 1024));
    const { maxFileKb } = context.options;
    const advice = adviceFor(context);
    const history =
      context.candidate === "commit"
        ? " The commit that added it still carries it, until that is amended or squashed."
        : "";

    return files.flatMap((file, at) => {
      const [size = 0, before = 0] = kib.slice(2 * at, 2 * at + 2);
      if (size <= maxFileKb || (formerBlob(file) !== undefined && before > maxFileKb)) return [];
      const undo =
        file.status === "modified"
          ? gitOn(`restore --staged --source=${context.base?.id ?? "HEAD"}`, file.path)
          : gitOn("rm -f --cached", file.path);
      return {
        code: "file-too-large" as const,
        message: `${file.path} is ${size} KiB, and the limit is ${maxFileKb} KiB.`,
        hint: `If it belongs here, store it with Git LFS or add it to checks.large-files.exclude in the config.${history} To take it out of the change and keep your copy on disk, ${advice.run([undo])}`,
        file: file.path,
      };
    });
  },
});
