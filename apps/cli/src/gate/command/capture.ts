import type { WireFinding } from "../results.js";

/** Characters of output kept from each end. */
export const KEPT: number = 32 * 1024;
/** A stderr line that is longer than this is output, whatever it holds. */
export const LONGEST_FINDING: number = 1024 * 1024;
/** Findings past this many characters are counted but not kept. */
export const FINDINGS_ROOM: number = 8 * 1024 * 1024;

/** Sorts what a check prints into findings and output, in bounded memory. */
export class Capture {
  readonly findings: WireFinding[] = [];
  malformed: string | undefined;
  #head = "";
  #tail = "";
  #dropped = 0;
  #line = "";
  #inLongLine = false;
  #room = FINDINGS_ROOM;
  #unlisted = 0;

  constructor(private readonly kept: number = KEPT) {}

  get cut(): boolean {
    return this.#dropped + this.#unlisted > 0;
  }

  stdout(text: string): void {
    const fits = Math.max(this.kept - this.#head.length, 0);
    this.#head += text.slice(0, fits);
    this.#tail += text.slice(fits);
    if (this.#tail.length > 2 * this.kept) {
      this.#dropped += this.#tail.length - this.kept;
      this.#tail = this.#tail.slice(-this.kept);
    }
  }

  stderr(text: string): void {
    // Most output holds no finding, and need not be looked at line by line.
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) {
      const whole = this.#line + text.slice(0, end);
      if (whole.includes('"schema"')) for (const line of whole.match(/[^\n]*\n/g) ?? []) this.#take(line);
      else this.stdout(whole);
      this.#line = "";
      this.#inLongLine = false;
    }
    this.#line += text.slice(end);
    if (this.#line.length > LONGEST_FINDING) {
      this.stdout(this.#line);
      this.#line = "";
      this.#inLongLine = true;
    }
  }

  /** Call when a process has ended: its last line may have no line end. */
  flush(): void {
    if (this.#line !== "") this.#take(`${this.#line}\n`);
    this.#line = "";
  }

  output(): string {
    const gap = this.#dropped > 0 ? `\n[${this.#dropped} characters left out]\n` : "";
    const unlisted = this.#unlisted > 0 ? `[${this.#unlisted} more findings left out]\n` : "";
    return this.#head + gap + this.#tail + unlisted;
  }

  #take(line: string): void {
    const claimed = this.#inLongLine ? undefined : claimedFinding(line);
    this.#inLongLine = false;
    const fault = claimed && findingFault(claimed);
    if (claimed === undefined || fault !== undefined) {
      this.malformed ??= fault;
      this.stdout(line);
      return;
    }
    const finding = claimed as unknown as WireFinding;
    this.#room -= line.length;
    if (this.#room >= 0 || this.#changesVerdict(finding)) this.findings.push(knownFields(finding));
    else this.#unlisted++;
  }

  readonly #kinds = new Set<string>();

  /** Past the limit, the first finding of each weight is still kept, so that size never hides a result. */
  #changesVerdict({ severity, pending }: WireFinding): boolean {
    return this.#kinds.size < this.#kinds.add(`${severity} ${pending === true}`).size;
  }
}

function claimedFinding(line: string): Record<string, unknown> | undefined {
  const text = line.trim();
  if (!text.startsWith("{") || !text.endsWith("}")) return undefined;
  try {
    const value: Record<string, unknown> = JSON.parse(text);
    return "schema" in value ? value : undefined;
  } catch {
    return undefined;
  }
}

function findingFault(value: Record<string, unknown>): string | undefined {
  if (value.schema !== 1) return "schema must be 1";
  const blank = ["check", "message", "agent_recovery_prompt"].find(
    (key) => typeof value[key] !== "string" || !value[key],
  );
  if (blank !== undefined) return `${blank} must be text that is not empty`;
  if (value.severity !== "error" && value.severity !== "warning") return "severity must be error or warning";
  const notText = ["code", "file"].find((key) => typeof (value[key] ?? "") !== "string");
  if (notText !== undefined) return `${notText} must be text`;
  const line = value.line ?? 1;
  if (typeof line !== "number" || !Number.isInteger(line) || line < 1)
    return "line must be a whole number from 1";
  return typeof (value.pending ?? false) === "boolean" ? undefined : "pending must be true or false";
}

/** Scripts in other languages print null for a field that they have no value for. */
function knownFields(given: WireFinding): WireFinding {
  const { schema, check, severity, message, agent_recovery_prompt, code, file, line, pending } = given;
  const optional = { code: code ?? undefined, file: file ?? undefined, line: line ?? undefined };
  return {
    schema,
    check,
    severity,
    message,
    agent_recovery_prompt,
    ...optional,
    pending: pending || undefined,
  };
}
