import { createInterface, type Interface } from "node:readline";

/** Yes-or-no questions on the terminal. Once the input has ended, every answer is no. */
export class Questions {
  private reader?: Interface;
  private lines?: AsyncIterator<string>;

  get possible(): boolean {
    return process.stdin.isTTY === true;
  }

  async ask(question: string, usual: boolean): Promise<boolean> {
    // The terminal's own line editing will do, and Ctrl-C then keeps its usual meaning.
    this.reader ??= createInterface({ input: process.stdin, terminal: false });
    this.lines ??= this.reader[Symbol.asyncIterator]();
    for (;;) {
      process.stderr.write(`${question} ${usual ? "[Y/n]" : "[y/N]"} `);
      const line = await this.lines.next();
      if (line.done) {
        process.stderr.write("\n");
        return false;
      }
      const answer = line.value.trim().toLowerCase();
      if (answer === "") return usual;
      if (/^(y|yes|n|no)$/.test(answer)) return answer.startsWith("y");
    }
  }

  close(): void {
    this.reader?.close();
  }
}
