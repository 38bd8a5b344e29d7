import { hash } from "node:crypto";

/** Chance that depends on nothing but its name, so that one case can be played again without the others. */
export class Dice {
  private thrown = 0;

  constructor(private readonly name: string) {}

  /** From 0 up to, and without, 1. */
  fraction(): number {
    return Number.parseInt(hash("sha256", `${this.name} ${this.thrown++}`).slice(0, 12), 16) / 2 ** 48;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}

/** One of each list, such that successive numbers go through every combination. */
export function combination(number: number, ...lists) {
  let rest = number;
  return lists.map((list) => {
    const choice = list[rest % list.length];
    rest = Math.floor(rest / list.length);
    return choice;
  });
}
