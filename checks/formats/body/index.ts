export { type AnchorName, anchored, proseOutsideAnchors } from "./anchors.js";
export { closedIn, closingReferences, DASH, type Field, fields } from "./fields.js";
export { BODY_LIMIT_CODES } from "./limits.js";
export { type Body, isBlank, isCode, type Line, parseBody, proseLines } from "./parse.js";
export { placeBlock } from "./place.js";
export { bareTitle, type Fence, fences, type Heading, headings, linesUnder, wording } from "./sections.js";
