/** Holds what was used lately, up to about twice `most` in weight. */
export class Recent<T> {
  #newer = new Map<string, T>();
  #older = new Map<string, T>();
  #weight = 0;

  constructor(
    private readonly most: number,
    private readonly weigh: (value: T) => number = () => 1,
  ) {}

  get(key: string): T | undefined {
    const fresh = this.#newer.get(key);
    if (fresh !== undefined) return fresh;
    const stale = this.#older.get(key);
    return stale === undefined ? undefined : this.set(key, stale);
  }

  set(key: string, value: T): T {
    if (this.#weight >= this.most) {
      this.#older = this.#newer;
      this.#newer = new Map();
      this.#weight = 0;
    }
    this.#newer.set(key, value);
    this.#weight += this.weigh(value);
    return value;
  }
}
