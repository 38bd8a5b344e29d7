// A check's result as a list of faults that can be matched with another result's.
import { posix } from "node:path";
import { type CheckResult, toWire, type WireFinding } from "../gate/results.js";
import type { ResolvedCheck } from "../policy/types.js";
import { type Reading, readOutput } from "./lines/read.js";
import type { FileNames } from "./lines/wording.js";

export interface Fault {
  finding: WireFinding;
  /** Equal for two findings of the same fault, severity aside. */
  key: string;
}

export interface Faults extends Pick<Reading, "counted" | "partial"> {
  faults: Fault[];
}

/** What is needed to tell which file a finding means. */
export interface Ground {
  root: string;
  /** The files of both commits. */
  paths: ReadonlySet<string>;
  /** For the target's results: the branch's name for each file that it renamed. */
  renames?: ReadonlyMap<string, string>;
}

export function faultsOf(result: CheckResult, check: ResolvedCheck | undefined, ground: Ground): Faults {
  const { root, paths, renames } = ground;
  const names: FileNames = {
    find(word) {
      if (word === "" || word.length > 4096) return undefined;
      const path = word.replaceAll("\\", "/");
      return [check?.cwd ?? "", ""].map((from) => posix.join(from, path)).find((one) => paths.has(one));
    },
    onBranch: (path) => renames?.get(path) ?? path,
  };
  const structured = (finding: WireFinding): Fault => {
    const given = finding.file?.replace(`${root}/`, "");
    const file = given && (paths.has(given) ? given : (names.find(given) ?? given));
    const message = finding.message.replaceAll(`${root}/`, "");
    const words = (given ? message.replaceAll(given, "") : message).replace(/[^\s:,'"`]+/g, names.onBranch);
    return {
      finding,
      key: JSON.stringify([finding.code, file && names.onBranch(file), words.replace(/\d+/g, "#")]),
    };
  };

  // The runner adds this finding when a command fails and has printed none of its own.
  const failed = result.errors.find(({ code }) => code === "check-failed");
  const partial = result.cut === true;
  if (failed === undefined) return { faults: result.errors.map(structured), counted: 0, partial };
  const reading = readOutput(result.output ?? "", root, names);
  const faults = [
    ...reading.lines.map(({ text, key, ...place }) => ({
      finding: { ...failed, message: text, ...place },
      key,
    })),
    ...result.errors.filter((one) => one !== failed || reading.lines.length === 0).map(structured),
    ...(check?.fix ? unfixed(result, failed).map(structured) : []),
  ];
  return { faults, counted: reading.counted, partial: partial || reading.partial };
}

/** A fixer that fails on something else does not say what it rewrote, and an old fault must not hide that. */
function unfixed({ name, modified = [] }: CheckResult, failed: WireFinding): WireFinding[] {
  const { severity, agent_recovery_prompt: hint } = failed;
  const message = `${name} would change this file.`;
  return modified.map((file) => toWire(name, { code: "fix-needed", severity, message, hint, file }));
}
