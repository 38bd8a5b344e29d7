import { hygiene } from "../../../../checks/packs/hygiene/index.js";
import { only } from "../../../support/checks.js";
import { tempRepo } from "../../../support/repo.js";

export const NAMES = hygiene.checks.map(({ name }) => name);

/** A clone on a feature branch whose policy is the pack alone. */
export function hygienicRepo({ options = true, checks = {}, ...rest } = {}) {
  return tempRepo({ ...rest, config: only(checks, { packs: { hygiene: options } }) });
}

/** A check's findings as `file:line code`. */
export function places({ errors }) {
  return errors.map(({ file, line, code }) => `${file}${line ? `:${line}` : ""} ${code}`);
}

// The fakes are put together here, so that no scanner finds one in this repository.
export const token = (seed) => ["gh", "p_", `${seed}`.padEnd(36, "k7Qz")].join("");
export const awsKeyId = ["AK", "IA", "Q7Z2".repeat(4)].join("");
export const awsSecret = (gap = " ") =>
  `${["aws_secret", "access_key"].join("_")} =${gap}${"q7Z2k".repeat(8)}`;
export const databaseUrl = (host) => ["postgres:/", `/shop:${"x9Lq2".repeat(2)}`, `@${host}/shop`].join("");
export function privateKey(fill = "A") {
  const edge = (word) => ["-----", word, " RSA PRIV", "ATE KEY-----"].join("");
  const body = [`MII${"E".repeat(61)}`, fill.repeat(64), "B".repeat(64)];
  return `${[edge("BEGIN"), ...body, edge("END")].join("\n")}\n`;
}

export function conflict({ base = false } = {}) {
  const mark = (character, label = "") => character.repeat(7) + label;
  const middle = base ? [mark("|", " base"), "old"] : [];
  return `${[mark("<", " HEAD"), "ours", ...middle, mark("="), "theirs", mark(">", " main")].join("\n")}\n`;
}

export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
