import { CannotJudge, type CheckContext, type CodeHelp, cleanText, type Finding } from "../../kit/index.js";

export const MARKDOWN_GLOB = "*.{md,mdx,markdown,MD}";

const READ_TOGETHER = 128;
const CURE = "Split the file or flatten its lists, or list it under the check's `exclude` in the config.";

export const UNREADABLE_CODES: Readonly<Record<"markdown-unreadable", CodeHelp>> = {
  "markdown-unreadable": {
    meaning:
      "A Markdown file with a marker is over 1 MiB or 100,000 lines, or nests more than 100 deep, so it was not read.",
    cure: CURE,
  },
};

interface Scan<Item> {
  globs: readonly string[];
  /** Only a file that holds one of these is parsed. */
  texts: readonly string[];
  /** Its result is remembered, so it depends on nothing else and is plain JSON. */
  parse(text: string, extension: string): Item[];
}

interface Scanned<Item> {
  items: (Item & { file: string })[];
  /** The files that are past the parser's limits. */
  unreadable: string[];
}

/** Parses the whole tree, as far as the check selects it. Content that the last run met is not read again. */
export async function scanTree<Item>(
  context: CheckContext<unknown>,
  scan: Scan<Item>,
): Promise<Scanned<Item>> {
  const files = (await context.search(scan.globs, scan.texts))
    .filter(({ path }) => context.selects(path) && !/(^|\/)node_modules\//.test(path))
    .map(({ path, blob }) => ({ path, blob, key: blob + extensionOf(path) }));
  const known = ((files.length > 0 && (await context.recall())) || {}) as Record<string, Item[] | null>;
  const fresh = files.filter(({ key }) => known[key] === undefined);
  for (let start = 0; start < fresh.length; start += READ_TOGETHER) {
    await Promise.all(
      fresh.slice(start, start + READ_TOGETHER).map(async ({ path, blob, key }) => {
        known[key] = parsed(scan, cleanText(await context.blob(blob)), extensionOf(path));
      }),
    );
  }
  if (fresh.length > 0) await context.remember(Object.fromEntries(files.map(({ key }) => [key, known[key]])));
  return {
    items: files.flatMap(({ path, key }) => (known[key] ?? []).map((item) => ({ ...item, file: path }))),
    unreadable: files.filter(({ key }) => known[key] === null).map(({ path }) => path),
  };
}

function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf("."));
}

function parsed<Item>({ parse }: Scan<Item>, text: string, extension: string): Item[] | null {
  try {
    return parse(text, extension);
  } catch (error) {
    if (error instanceof CannotJudge) return null;
    throw error;
  }
}

export function unreadableMarkdown(file: string): Finding<"markdown-unreadable"> {
  return {
    code: "markdown-unreadable",
    message: `${file} is over 1 MiB or 100,000 lines, or nests more than 100 deep, so its markers were not read.`,
    hint: CURE,
    file,
  };
}
