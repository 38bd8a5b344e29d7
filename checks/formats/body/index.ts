export { type AnchorName, anchored, proseOutsideAnchors } from "./anchors.js";
export { closedIn, closingReferences, DASH, type Field, fields } from "./fields.js";
export { BODY_LIMIT_CODES } from "./limits.js";
export { differingObjectives, type Objective, type Part, parseObjectives, parts } from "./objectives.js";
export { type Body, isBlank, isCode, type Line, parseBody, proseLines } from "./parse.js";
export { placeBlock } from "./place.js";
export { type PremiseBullet, premiseBullets, strayPins } from "./premise.js";
export { bareTitle, type Fence, fences, type Heading, headings, linesUnder, wording } from "./sections.js";
export { saysUnitTestsOnly, type TaggedItem, taggedItems, testPlan } from "./test-plan.js";
