// The one shape that every tool's reader has.
import type { Fields } from "../../../../../checks/formats/json.js";
import type { Outcome } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { CheckFields } from "../../policy/schema.js";
import { declaredWork } from "../../policy/work.js";

export interface Source {
  /** The tool's name, which is also the owner of its checks. */
  name: string;
  /** Adds to `into` what the tool's configs say. Fails only when one of them cannot be read. */
  read(scene: Scene, into: Translation): Promise<Outcome<unknown>>;
}

export interface Scene {
  repo: Repo;
  /** The files on disk that git tracks or would add, from the root. */
  paths: readonly string[];
  /** The root's `package.json`, or nothing. */
  manifest: Fields;
  /** The tools read so far that gave checks. A hook that starts one of them would run those twice. */
  carried: readonly string[];
  /** The file that the pack conventional-commit takes over from, if it does. */
  commitlintConfig?: string;
}

/** A place in another tool's config. */
export class Origin {
  readonly file: string;
  readonly key: string;

  constructor(file: string, key = "") {
    this.file = file;
    this.key = key;
  }

  at(step: string | number): Origin {
    const name = typeof step === "number" ? `[${step}]` : /^[\w-]+$/.test(step) ? step : JSON.stringify(step);
    return new Origin(this.file, this.key + (this.key === "" || typeof step === "number" ? "" : ".") + name);
  }

  toString(): string {
    return this.key === "" ? this.file : `${this.file}: ${this.key}`;
  }
}

/** What one tool's configs come to. */
export class Translation {
  readonly tool: string;
  /** The config files that were found. With none, the tool is not in use. */
  readonly files: string[] = [];
  readonly checks = new Map<string, CheckFields>();
  /** The checks of the pack hygiene that take over from a hook, and the pack's options for them. */
  readonly hygiene: { checks: Map<string, CheckFields>; options: Record<string, number> } = {
    checks: new Map(),
    options: {},
  };
  /** The options of the pack conventional-commit, where that takes over from the tool. */
  conventional?: Fields;
  readonly leftBehind = new Set<string>();
  readonly differences = new Set<string>();
  /** What the user may delete or uninstall, and what has to stay. */
  readonly cleanUp: string[] = [];

  constructor(tool: string) {
    this.tool = tool;
  }

  /** Gives the check's name, or `undefined` when the policy would refuse its command. */
  add(origin: Origin, label: string, fields: CheckFields): string | undefined {
    const work = declaredWork(fields);
    if (!work.ok) return this.leave(origin, work.problem.message);
    const words = label.toLowerCase().match(/[a-z0-9]+/g) ?? ["check"];
    const stem = `${this.tool}/${words.slice(0, 6).join("-")}`;
    let name = stem;
    for (let count = 2; this.checks.has(name); count++) name = `${stem}-${count}`;
    this.checks.set(name, terse({ ...fields, inheritEnv: fields.run !== undefined }));
    return name;
  }

  leave(origin: Origin, why: string): undefined {
    this.leftBehind.add(`${origin}: ${why}`);
  }

  differs(origin: Origin, how: string): void {
    this.differences.add(`${origin}: ${how}`);
  }

  leaveUnknownKeys(origin: Origin, fields: Fields, known: readonly string[]): void {
    for (const key of Object.keys(fields).filter((name) => !known.includes(name))) {
      this.leave(origin.at(key), "Vinaya has nothing for this key.");
    }
  }
}

/** The fields as a person would write them. */
export function terse(fields: CheckFields): CheckFields {
  const said = Object.entries(fields).filter(([, value]) => !saysNothing(value));
  return Object.fromEntries(said.map(([key, value]) => [key, briefly(value)]));
}

function saysNothing(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length === 0 : !value;
}

function briefly(value: unknown): unknown {
  return Array.isArray(value) && value.length === 1 ? value[0] : value;
}
