// The pieces that the config's schema is built from.
import * as v from "valibot";
import { globFault } from "../../../../checks/kit/glob.js";

// Each schema's message completes the sentence "… must be". A list of valid spellings follows CHOICES.
export const CHOICES = "one of: ";

/** Unlike `strictObject`, this reports every unknown key and not just the first. */
export function mapping<const E extends v.ObjectEntries>(entries: E): v.StrictObjectSchema<E, string> {
  const unknownKey = v.never(CHOICES + Object.keys(entries).join(", "));
  return noList(
    v.objectWithRest(entries, unknownKey, "a mapping") as unknown as v.StrictObjectSchema<E, string>,
  );
}

/** Valibot would take a list for a mapping with the keys 0, 1 and so on. */
export function noList<const S extends v.GenericSchema>(schema: S): S {
  const notList = v.custom((input) => !Array.isArray(input), "a mapping");
  return v.pipe(notList, schema) as unknown as S;
}

export function field<const S extends v.GenericSchema>(
  schema: S,
  description: string,
): v.OptionalSchema<S, undefined> {
  return v.optional(v.pipe(schema, v.description(description)) as unknown as S);
}

/** A top-level mapping may be left empty, as it is when all of its lines are comments. */
export function section<const S extends v.GenericSchema>(
  schema: S,
  description: string,
): v.NullishSchema<S, undefined> {
  return v.nullish(field(schema, description).wrapped);
}

export function choice<const C extends readonly string[]>(choices: C): v.PicklistSchema<C, string> {
  return v.picklist(choices, CHOICES + choices.join(", "));
}

export function oneOrMany<T>(item: v.GenericSchema<T>, message: string): v.GenericSchema<T | T[]> {
  return v.union([item, v.array(item)], message);
}

export function whole(least: number, most: number): v.GenericSchema<number> {
  const message = `a whole number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

export const flag: v.GenericSchema<boolean> = v.boolean("true or false");
export const text: v.GenericSchema<string> = v.pipe(
  v.string("text"),
  v.minLength(1, "text that is not empty"),
);
/** Text for which `fault` says what else it must be, if anything. */
export function textWithout(fault: (given: string) => string | undefined): v.GenericSchema<string> {
  return v.pipe(
    text,
    v.check(
      (given) => fault(given) === undefined,
      ({ input }) => fault(input) ?? "",
    ),
  );
}

export const globs: v.GenericSchema<string | string[]> = oneOrMany(
  textWithout(globFault),
  "text or a list of texts",
);
export const texts: v.GenericSchema<string | string[]> = oneOrMany(text, "text or a list of texts");
