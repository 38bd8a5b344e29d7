import type { GenericSchema } from "valibot";

/** Checks a reply, and turns it into a `T`. */
export type Shape<T> = GenericSchema<unknown, T>;
