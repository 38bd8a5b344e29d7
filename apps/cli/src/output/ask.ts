import { createInterface, type Interface } from "node:readline";

/** Questions on the terminal. Once the input has ended, every answer is no. */
export class Questions {
  private reader?: Interface;
  private lines?: AsyncIterator<string>;

  get possible(): boolean {
    return process.stdin.isTTY === true;
  }

  async ask(question: string, usual: boolean): Promise<boolean> {
    for (;;) {
      const answer = await this.read(`${question} ${usual ? "[Y/n]" : "[y/N]"}`);
      if (answer === undefined) return false;
      if (answer === "") return usual;
      if (/^(y|yes|n|no)$/.test(answer)) return answer.startsWith("y");
    }
  }

  /** One of the choices, picked by its number or its words. No answer is the refusal. */
  async choose<Key extends string>(
    question: string,
    choices: Record<Key, string>,
    refusal: Key,
  ): Promise<Key> {
    const keys = Object.keys(choices) as Key[];
    const menu = keys.map((key, at) => `${at + 1}) ${choices[key]}`).join("  ");
    for (;;) {
      const answer = await this.read(`${question}  ${menu}  [${keys.indexOf(refusal) + 1}]`);
      if (!answer) return refusal;
      const picked = keys.find((key, at) => [`${at + 1}`, choices[key].toLowerCase()].includes(answer));
      if (picked !== undefined) return picked;
    }
  }

  private async read(prompt: string): Promise<string | undefined> {
    // The terminal's own line editing will do, and Ctrl-C then keeps its usual meaning.
    this.reader ??= createInterface({ input: process.stdin, terminal: false });
    this.lines ??= this.reader[Symbol.asyncIterator]();
    process.stderr.write(`${prompt} `);
    const line = await this.lines.next();
    if (!line.done) return line.value.trim().toLowerCase();
    process.stderr.write("\n");
    return undefined;
  }

  close(): void {
    this.reader?.close();
  }
}
