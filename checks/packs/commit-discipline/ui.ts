import { type Candidate, type Change, globMatcher, isRegularFile, touchedPaths } from "../../kit/index.js";
import { onceEach } from "../../kit/once-each.js";
import { contentsOf } from "../hygiene/files.js";
import { isSwift } from "./layers.js";

export const GENERATED = "git-discipline-generated";
const SWIFT_UI = /import (?:SwiftUI|UIKit|AppKit)|UIView|NSView|: View(?![\p{L}\p{N}_])/u;

/** For each delta, the paths that touch UI. */
export async function uiPathsIn(
  candidate: Candidate,
  deltas: readonly (readonly Change[])[],
  uiPatterns: readonly string[],
): Promise<string[][]> {
  if (deltas.length === 0) return [];
  const looksLikeUi = onceEach(globMatcher(uiPatterns));
  const swift = new Set(
    deltas.flat().flatMap((change) => {
      const { path, blob } = change;
      return blob && isRegularFile(change) && isSwift(path) && looksLikeUi(path) ? [blob] : [];
    }),
  );
  const drawing = new Set<string | undefined>();
  const blobs = [...swift].map((blob) => ({ blob }));
  for await (const { file, text = "", tooLarge } of contentsOf(candidate, blobs))
    if (tooLarge || SWIFT_UI.test(text)) drawing.add(file.blob);

  const touched = deltas.map((changes) =>
    changes.flatMap((change) =>
      touchedPaths([change]).filter(
        (path) => looksLikeUi(path) && (!isSwift(path) || (path === change.path && drawing.has(change.blob))),
      ),
    ),
  );
  const all = [...new Set(touched.flat())];
  const generated = new Set(all.length === 0 ? [] : await candidate.withAttribute(GENERATED, all));
  return touched.map((paths) => paths.filter((path) => !generated.has(path)));
}
