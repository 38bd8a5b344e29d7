import { adviceFor } from "../../core/shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { type ConflictMarker, conflictMarkers as markersIn } from "../../formats/conflict-markers.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import {
  type ChangedFile,
  changedFiles,
  contentsOf,
  ENV,
  hasNewContent,
  TIMEOUT_MS,
  TOO_LARGE_CODES,
  tooLargeToRead,
} from "./files.js";

const NAME = "conflict-markers";

export const conflictMarkers: BuiltinCheck = defineCheck({
  name: NAME,
  summary: "Refuses an added line that git wrote to mark a merge conflict.",
  why: "Git takes a conflict for resolved as soon as the file is staged, whatever it holds.",
  details: `A marker is a line that starts with exactly seven of \`<\`, \`|\`, \`=\` or \`>\`, followed by a space or nothing.

Outside a conflict, a row of \`=\` or \`|\` is none in Markdown, reStructuredText, AsciiDoc and plain text. Nor is a row of \`=\` beside a title of its own length in any other file. To show a conflict in a doc, indent it.

Binary files are passed over, and a text file over 10 MiB gets a warning.`,
  codes: {
    "conflict-markers": {
      meaning: "An added line is a conflict marker.",
      cure: "Keep the lines that should stay, and delete the others and the markers.",
    },
    ...TOO_LARGE_CODES,
    ...UNKNOWN_CHANGES_CODES,
  },
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    const files = (await changedFiles(context))?.filter(hasNewContent);
    if (files === undefined) return [unknownChanges];
    const unread: Finding<"too-large-to-read">[] = [];
    const hits: { file: ChangedFile; markers: ConflictMarker[] }[] = [];
    for await (const { file, text = "", tooLarge } of contentsOf(context, files)) {
      if (tooLarge) unread.push(tooLargeToRead(file.path, NAME));
      const markers = markersIn(text, file.path);
      if (markers.length > 0) hits.push({ file, markers });
    }
    if (hits.length === 0) return unread;

    const added = await context.addedLines(hits.map(({ file }) => file));
    const hint = `Keep the lines that should stay, delete the others and the markers, and ${adviceFor(context).record}. If the line is meant, indent it or add the file to checks.${NAME}.exclude in the config.`;
    const findings = hits.flatMap(({ file, markers }, at) => {
      const isAdded = new Set(added[at]);
      return markers
        .filter(({ line }) => isAdded.has(line))
        .map(
          ({ line, marker }): Finding<"conflict-markers"> => ({
            code: "conflict-markers",
            message: `The conflict marker ${marker} was left here.`,
            hint,
            file: file.path,
            line,
          }),
        );
    });
    return [...findings, ...unread];
  },
});
