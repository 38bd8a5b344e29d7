import { toJsonSchema } from "@valibot/to-json-schema";
import { EVENT_FIELDS, envelope } from "../apps/cli/src/events/schema.js";

/** A kind or an event that it does not name needs only the envelope, so that adding one breaks no reader. */
export function eventJsonSchema(): object {
  const rules = Object.entries(EVENT_FIELDS).flatMap(([kind, events]) =>
    Object.entries(events).map(([names, fields]) => {
      const { $schema: _, ...then } = toJsonSchema(fields);
      return { if: { properties: { kind: { const: kind }, event: { enum: names.split(" ") } } }, then };
    }),
  );
  const description = "One line of an event log. Fields, events and kinds may be added within a version.";
  return { title: "Vinaya event", description, ...toJsonSchema(envelope), allOf: rules };
}
