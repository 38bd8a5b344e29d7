import type { Line } from "./lines.js";

const PAGE_BITS = 14;
const PAGE = 2 ** PAGE_BITS;

/** When and where each line of a log is, in 24 bytes a line. A line is known by its row. */
export class Places {
  private readonly wide: Float64Array[] = [];
  private readonly narrow: Uint32Array[] = [];
  private count = 0;

  add(file: number, { time, offset, length }: Line): void {
    const page = this.count >>> PAGE_BITS;
    const at = slot(this.count++);
    this.wide[page] ??= new Float64Array(2 * PAGE);
    this.narrow[page] ??= new Uint32Array(2 * PAGE);
    this.wide[page][at] = time;
    this.wide[page][at + 1] = offset;
    this.narrow[page][at] = file;
    this.narrow[page][at + 1] = length;
  }

  time(row: number): number {
    return this.wide[row >>> PAGE_BITS]?.[slot(row)] ?? Number.NaN;
  }

  offset(row: number): number {
    return this.wide[row >>> PAGE_BITS]?.[slot(row) + 1] ?? 0;
  }

  file(row: number): number {
    return this.narrow[row >>> PAGE_BITS]?.[slot(row)] ?? 0;
  }

  length(row: number): number {
    return this.narrow[row >>> PAGE_BITS]?.[slot(row) + 1] ?? 0;
  }

  /** The rows, oldest first. The sort is stable, so a run's lines stay together, and is linear on a sorted log. */
  byTime(): number[] {
    const rows = new Array<number>(this.count);
    let sorted = true;
    for (let row = 0; row < this.count; row++) {
      rows[row] = row;
      if (row > 0 && this.time(row) < this.time(row - 1)) sorted = false;
    }
    return sorted ? rows : rows.sort((one, other) => this.time(one) - this.time(other));
  }
}

function slot(row: number): number {
  return 2 * (row & (PAGE - 1));
}
