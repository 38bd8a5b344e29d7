// Which secrets a change brings: in the files as they are now, and in the commits on the way there.
import { findSecrets, type Secret } from "../../formats/secrets.js";
import { type CheckContext, type FileVersion, isRegularFile, type TreeEntry } from "../../kit/index.js";
import { type ChangedFile, contentsOf, formerBlob } from "./files.js";

type Context = CheckContext<{ allow: readonly string[] }>;
type Source = Pick<TreeEntry, "path" | "blob">;

interface Scan<File> {
  found: { file: File; secret: Secret }[];
  tooLarge: File[];
}

/** An account's number gives no access, and stands in most infrastructure code. */
const NO_SECRET = "AWSAccountID";

export async function addedSecrets(
  context: Context,
  files: readonly ChangedFile[],
): Promise<Scan<ChangedFile>> {
  const { found, tooLarge } = await scan(context, files);
  if (found.length === 0 || context.allFiles) return { found, tooLarge };
  const suspects = [...new Set(found.map(({ file }) => file))];
  const lines = await context.addedLines(suspects);
  const added = new Map(suspects.map((file, at) => [file, new Set(lines[at])]));
  const wasThere = await formerSecrets(context, suspects, (file) => [formerBlob(file) ?? []].flat());

  const isAdded = ({ file, secret }: (typeof found)[number]): boolean => {
    for (let line = secret.line; line <= secret.lastLine; line++) if (added.get(file)?.has(line)) return true;
    // Git counts the lines of UTF-16 in its own way, and deleting a line can complete a key.
    return !wasThere(file, secret);
  };
  return { found: found.filter(isAdded), tooLarge };
}

/** Each secret once, with the first commit that wrote it. `current` were scanned already, and hold `known`. */
export async function buriedSecrets(
  context: Context,
  current: readonly ChangedFile[],
  known: readonly Secret[],
): Promise<Scan<FileVersion>> {
  const seen = new Set(current.map(keyOf));
  const versions = ((await context.versions()) ?? []).filter(
    (version) =>
      isRegularFile(version) &&
      context.selects(version.path) &&
      !seen.has(keyOf(version)) &&
      seen.add(keyOf(version)),
  );
  const { found, tooLarge } = await scan(context, versions);
  const suspects = [...new Set(found.map(({ file }) => file))];
  const wasThere = await formerSecrets(context, suspects, ({ before }) => before);
  const told = new Set(known.map(({ digest }) => digest));
  return {
    found: found.filter(
      ({ file, secret }) => !wasThere(file, secret) && !told.has(secret.digest) && told.add(secret.digest),
    ),
    tooLarge,
  };
}

async function scan<File extends Source>(context: Context, files: readonly File[]): Promise<Scan<File>> {
  const result: Scan<File> = { found: [], tooLarge: [] };
  for await (const { file, text, tooLarge } of contentsOf(context, files)) {
    if (tooLarge) result.tooLarge.push(file);
    for (const secret of text ? await findSecrets(text, file.path) : []) {
      if (secret.rule !== NO_SECRET && !context.options.allow.some(secret.holds))
        result.found.push({ file, secret });
    }
  }
  return result;
}

/** Gives a test for whether one of a file's earlier blobs had the secret too. */
async function formerSecrets<File extends Source>(
  context: Context,
  files: readonly File[],
  blobsOf: (file: File) => readonly string[],
): Promise<(file: File, secret: Secret) => boolean> {
  const earlier = files.flatMap((file) => blobsOf(file).map((blob) => ({ path: file.path, blob })));
  const { found } = await scan(context, earlier);
  const held = new Set(found.map(({ file, secret }) => file.blob + secret.digest));
  return (file, secret) => blobsOf(file).some((blob) => held.has(blob + secret.digest));
}

function keyOf({ path, blob }: Source): string {
  return blob + path;
}
