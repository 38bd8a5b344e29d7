// Commitlint's parser, with its search for issue references made linear.
import { CommitParser as Original } from "../../node_modules/conventional-commits-parser/dist/CommitParser.js";

/** Captures the repository in `owner/repository#1`, and takes cubic time on a long word. */
const LEAD = String.raw`(?:.*?)??\s*([\w-\.\/]*?)??`;

export class CommitParser extends Original {
  constructor(options) {
    super(options);
    const { source, flags } = this.regexes.referenceParts;
    if (!source.startsWith(LEAD)) throw new Error("The parser's pattern for references has changed.");
    // The rules ask only whether there is a reference, so the first match may take the rest of the text.
    this.regexes.referenceParts = new RegExp(`()${source.slice(LEAD.length)}[^]*`, flags);
  }
}
