// Takes all messages through each rule together, so that a range costs as many questions as one commit.
import { counted } from "../../../kit/index.js";
import type { BodyOptions } from "../options.js";
import { lengthOf, quoted, type Reading, trailer } from "../reading.js";
import { uiPathsIn } from "../ui.js";
import { type Fault, fault } from "./codes.js";
import { verifiedFaults, visualFaults } from "./evidence.js";
import { type Context, type Entry, revisionOf } from "./terms.js";
import { redThenGreenFaults, testsFaults } from "./tests.js";
import { duplicateWhys, reviewBatch, shortWhy } from "./why.js";

const SCHEMA_KEYS = ["Slice", "Tests", "Red-then-green", "Visual", "Verified"];

function hasBody(reading: Reading): boolean {
  return reading.why !== "" || SCHEMA_KEYS.some((key) => trailer(reading, key) !== undefined);
}

export async function withDeltas(context: Context, readings: readonly Reading[]): Promise<Entry[]> {
  if (readings.length === 0) return [];
  const deltas = await context.deltas(readings.map(revisionOf));
  const uiPaths = await uiPathsIn(context, deltas, context.options.uiPatterns);
  return readings.map((reading, at) => ({
    ...reading,
    changes: deltas[at] ?? [],
    uiPaths: uiPaths[at] ?? [],
  }));
}

export async function bodyFaults(context: Context, entries: readonly Entry[]): Promise<Map<Entry, Fault[]>> {
  const { options } = context;
  const faults = await missingBodies(
    context,
    entries.filter((entry) => !hasBody(entry)),
  );
  const full = entries.filter(hasBody).filter((entry) => {
    const batch = reviewBatch(entry, options);
    if (batch) faults.set(entry, [batch]);
    return batch === undefined;
  });
  const [duplicates, redThenGreen] = await Promise.all([
    duplicateWhys(context, full),
    redThenGreenFaults(
      context,
      full.filter((entry) => readSlice(entry, options).redThenGreen),
    ),
  ]);
  const judge = async (entry: Entry): Promise<void> => {
    const slice = readSlice(entry, options);
    const [tests, visual, verified] = await Promise.all([
      slice.proof ? testsFaults(context, entry) : [],
      visualFaults(context, entry),
      slice.proof ? verifiedFaults(context, entry) : [],
    ]);
    const why = [...shortWhy(entry, options), duplicates.get(entry)];
    const all = [...why, slice.fault, ...tests, redThenGreen.get(entry), ...visual, ...verified];
    faults.set(
      entry,
      all.filter((one) => one !== undefined),
    );
  };
  await Promise.all(full.map(judge));
  return faults;
}

async function missingBodies(context: Context, bare: readonly Entry[]): Promise<Map<Entry, Fault[]>> {
  const { trivialFiles, trivialInsertions } = context.options;
  const small = bare.filter(({ changes }) => changes.length <= trivialFiles);
  const counts = small.length === 0 ? [] : await context.insertions(small.map(revisionOf));
  const inserted = new Map(small.map((entry, at) => [entry, counts[at]]));
  const limit = `${counted(trivialFiles, "file")} and ${counted(trivialInsertions, "inserted line")}`;
  return new Map(
    bare.map((entry) => {
      const lines = inserted.get(entry);
      if (lines !== undefined && lines <= trivialInsertions) return [entry, []];
      const size =
        lines === undefined
          ? `changes ${counted(entry.changes.length, "file")}`
          : `inserts ${counted(lines, "line")}`;
      return [
        entry,
        [fault("missing-body", `The commit ${size}, and a subject alone is enough for at most ${limit}.`)],
      ];
    }),
  );
}

/** Which trailers the Slice calls for. `proof` stands for Tests and Verified. */
function readSlice(
  entry: Entry,
  options: BodyOptions,
): { fault?: Fault; proof?: boolean; redThenGreen?: boolean } {
  const value = trailer(entry, "Slice");
  if (value === undefined) {
    const stray = entry.body.some((line) => /^\s*slice\s*:\s*\S/i.test(line));
    const more =
      "Trailers belong together in the last paragraph, with no blank line and no prose among them.";
    return {
      fault: stray
        ? fault(
            "missing-slice",
            "The Slice line is not in the trailer block, which is the last paragraph.",
            more,
          )
        : fault("missing-slice", "The message has no Slice trailer."),
    };
  }
  if (options.optOutTokens.includes(value))
    return { redThenGreen: !options.redThenGreenExempt.includes(value) };
  if (lengthOf(value) >= options.sliceMin) return { proof: true, redThenGreen: true };
  return {
    fault: fault(
      "slice-too-short",
      `The Slice ${quoted(value)} has fewer than ${options.sliceMin} characters.`,
    ),
  };
}
