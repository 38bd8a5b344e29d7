// Commitlint's fallback preset, without the changelog writer.
import { createParserOpts } from "../../node_modules/conventional-changelog-angular/src/parser.js";

export default () => ({ parser: createParserOpts() });
