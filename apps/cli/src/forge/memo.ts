/** Keeps each answer, a failure too, so that every check of a run sees the same facts. */
export class Memo {
  private readonly answers = new Map<string, Promise<unknown>>();

  /** `fetch`, called at most once for each list of arguments until the next write. */
  of<Args extends (string | number)[], T>(
    fact: string,
    fetch: (...args: Args) => Promise<T>,
  ): (...args: Args) => Promise<T> {
    return (...args) => {
      const key = JSON.stringify([fact, ...args]);
      const answer = (this.answers.get(key) as Promise<T> | undefined) ?? fetch(...args);
      this.answers.set(key, answer);
      return answer;
    };
  }

  /** Waits for a write, then forgets what the run had read. */
  async forgetAfter<T>(write: Promise<T>): Promise<T> {
    const answer = await write;
    this.answers.clear();
    return answer;
  }
}
