export const MAX_BYTES: number = 256 * 1024;
/** Of subshells, substitutions, blocks, wrappers, aliases and scripts within scripts. */
export const MAX_DEPTH = 32;
/** Characters, words and variables handled in all. Aliases and functions can multiply a short text. */
export const MAX_STEPS: number = 8 * MAX_BYTES;

export class Unreadable extends Error {}

export class PastLimit extends Unreadable {}

export const tooDeep = (): PastLimit => new PastLimit(`it is nested more than ${MAX_DEPTH} deep`);
