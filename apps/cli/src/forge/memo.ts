/** Keeps each answer, a failure too, so that every check of a run sees the same facts. */
export class Memo {
  private readonly answers = new Map<string, Promise<unknown>>();

  /** `fetch`, called at most once for each list of arguments until `forget`. */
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

  forget(): void {
    this.answers.clear();
  }
}
