import { isInnerFolder } from "../../formats/folder.js";
import { globFault } from "../../kit/glob.js";
import type { Option, OptionValues } from "../../kit/index.js";

type List = Option & { type: "strings"; default: readonly string[] };

export const options: {
  store: Option & { type: "string"; default: string };
  denylist: Option & { type: "string" };
  requirePaths: List;
  requireTypes: List;
} = {
  store: {
    key: "packs.memory.store",
    type: "string",
    default: "docs/memory",
    description: "The folder of the store.",
    fault: (text) =>
      isInnerFolder(text) ? undefined : "a folder inside the repository, such as docs/memory",
  },
  denylist: {
    key: "packs.memory.denylist",
    type: "string",
    description: "A file of private terms, one on each line. `VINAYA_MEMORY_DENYLIST` takes its place.",
  },
  requirePaths: {
    key: "packs.memory.requirePaths",
    type: "strings",
    default: [],
    description: "Globs of the files whose change must come with memory.",
    fault: globFault,
    stricter: "more",
  },
  requireTypes: {
    key: "packs.memory.requireTypes",
    type: "strings",
    default: [],
    description: "The commit types that must come with memory, such as `feat`.",
    stricter: "more",
  },
};

export type Settings = OptionValues<typeof options>;
