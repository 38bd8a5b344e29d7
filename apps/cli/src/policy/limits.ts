/** Of one config file, and again with its aliases written out. */
export const MOST_CONFIG_BYTES: number = 2 ** 20;
/** The keys and values of one config file, with its aliases written out. */
export const MOST_CONFIG_VALUES = 100_000;
/** Of all of a policy's files. A file counts each time that it is used, and `defaults` once for each check. */
export const MOST_POLICY_BYTES: number = 8 * 2 ** 20;
/** The keys and values of all of a policy's files. */
export const MOST_POLICY_VALUES = 300_000;
/** Entries under `checks`, in all of a policy's files. */
export const MOST_CHECKS = 10_000;
/** How many `extends` steps may lie between a config and a file beneath it. */
export const MOST_EXTENDS_STEPS = 10;
/** The problems of a config that are worked out and shown. */
export const MOST_PROBLEMS = 100;
