import { aboutFile } from "./config-files.js";
import { MOST_CHECKS, MOST_POLICY_BYTES, MOST_POLICY_VALUES } from "./limits.js";
import type { ParsedLayer } from "./parse.js";
import type { ConfigProblem } from "./types.js";

type Weighed = Pick<ParsedLayer, "size" | "values" | "config">;

const SHRINK =
  "Shorten the lists in defaults and in the files that many projects extend, or narrow projects.";

const checksIn = ({ config }: Weighed): number => Object.keys(config.checks ?? {}).length;

/** What a policy's files hold together. Projects and `defaults` can multiply files that are each small. */
export class Budget {
  /** Names the file with which a limit was passed. */
  problem: ConfigProblem | undefined;
  #bytes = 0;
  #checks = 0;
  #values = 0;

  spendOnFile(file: string, layer: Weighed): void {
    this.#checks += checksIn(layer);
    if (this.#checks > MOST_CHECKS) {
      const fault = `has more than ${MOST_CHECKS.toLocaleString("en")} entries under checks`;
      this.#refuse(file, fault, "Let one check serve many folders, with include and {files}.");
    }
    this.#values += layer.values;
    if (this.#values > MOST_POLICY_VALUES)
      this.#refuse(
        file,
        `holds more than ${MOST_POLICY_VALUES.toLocaleString("en")} keys and values`,
        SHRINK,
      );
    this.#spend(file, layer.size, "");
  }

  /** Each check gets a copy of the defaults of its own files and of the whole repository. */
  spendOnDefaults(own: readonly ParsedLayer[], everywhere: readonly ParsedLayer[]): void {
    const checks = own.reduce((sum, layer) => sum + checksIn(layer), 0);
    for (const { file, config } of checks === 0 ? [] : new Set([...everywhere, ...own])) {
      if (this.problem || !config.defaults) continue;
      this.#spend(
        file,
        checks * JSON.stringify(config.defaults).length,
        ", with a copy of defaults for each check",
      );
    }
  }

  #spend(file: string, bytes: number, how: string): void {
    this.#bytes += bytes;
    if (this.#bytes <= MOST_POLICY_BYTES) return;
    this.#refuse(file, `is over ${MOST_POLICY_BYTES / 2 ** 20} MiB in all${how}`, SHRINK);
  }

  #refuse(file: string, fault: string, hint: string): void {
    this.problem ??= aboutFile(file, "config-too-large", `The policy ${fault}.`, hint);
  }
}
