import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import type { Request } from "../forge/server.js";

interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

interface Description {
  operations: Record<string, { method: string; route: string; body: Schema | null; replies: Replies }>;
  schemas: Record<string, Schema>;
}
type Replies = Record<string, Schema | null>;

export type Call = Pick<Request, "operation" | "params" | "query" | "body">;

const description: Description = JSON.parse(readFileSync(new URL("openapi.json", import.meta.url), "utf8"));

/** GitHub lists these for few operations, but any of them can answer so. */
const COMMON_REFUSALS = [401, 403, 404];

const routes = Object.entries(description.operations).map(([operation, { method, route }]) => {
  const pattern = route.replace(
    /\{(\w+)\}/g,
    (_, name) => `(?<${name}>${/^(path|ref)$/.test(name) ? "." : "[^/]"}+)`,
  );
  return { operation, method, pattern: new RegExp(`^${pattern}$`) };
});

export function findOperation(method: string, path: string): Pick<Call, "operation" | "params"> | undefined {
  for (const route of routes) {
    const match = route.method === method ? route.pattern.exec(path) : null;
    if (match === null) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, text]) => [name, decodeURIComponent(text)]);
    return { operation: route.operation, params: Object.fromEntries(params) };
  }
  return undefined;
}

const validators = new Map<boolean, Ajv>();

/** Ajv compiles a schema when it is first asked for, so a test pays only for the operations it uses. */
function mismatches(pointer: string, value: unknown, coerceTypes = false): string[] {
  let ajv = validators.get(coerceTypes);
  if (ajv === undefined) {
    ajv = new Ajv({
      coerceTypes,
      strict: false,
      validateSchema: false,
      inlineRefs: false,
      code: { optimize: false },
    });
    addFormats(ajv)
      .addFormat("repo.nwo", /^[^/]+\/[^/]+$/)
      .addSchema(description, "github");
    validators.set(coerceTypes, ajv);
  }
  return ajv.validate(`github#/${pointer}`, value) ? [] : [ajv.errorsText()];
}

const pointerTo = (operation: string): string => `operations/${operation.replace("/", "~1")}`;

export function requestMismatches({ operation, params, query, body }: Call): string[] {
  const at = pointerTo(operation);
  const takesBody = description.operations[operation]?.body !== null;
  return [
    ...mismatches(`${at}/path`, { ...params }, true),
    ...mismatches(`${at}/query`, { ...query }, true),
    ...(takesBody ? mismatches(`${at}/body`, body) : []),
    ...(!takesBody && body !== undefined ? ["it takes no body"] : []),
  ].map((fault) => `Request for ${operation}: ${fault}`);
}

export function replyMismatches(operation: string, status: number, body: unknown): string[] {
  const schema = description.operations[operation]?.replies[status];
  const faults = () => {
    if (schema) return mismatches(`${pointerTo(operation)}/replies/${status}`, body);
    if (schema === null || COMMON_REFUSALS.includes(status)) return mismatches("schemas/basic-error", body);
    return ["GitHub does not describe that status"];
  };
  return faults().map((fault) => `Reply ${status} to ${operation}: ${fault}`);
}

const FILLERS: Record<string, unknown> = {
  uri: "https://github.example/",
  "uri-template": "https://github.example/",
  "date-time": "2024-01-01T00:00:00Z",
  email: "someone@example.com",
  string: "",
  integer: 0,
  number: 0,
  boolean: false,
  array: [],
};

/** `facts` plus a filler for each other field that the schema requires. A field it lacks is an error. */
export function shaped(schemaName: string, facts: object): object {
  return fill({ $ref: `#/schemas/${schemaName}` }, facts) as object;
}

function fill(schema: Schema, given: unknown): unknown {
  if (schema.$ref !== undefined)
    return fill(description.schemas[schema.$ref.replace("#/schemas/", "")] ?? {}, given);
  if (given === null || (given !== undefined && typeof given !== "object")) return given;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices !== undefined) {
    if (given === undefined && choices.some(({ type }) => type === "null")) return null;
    return fill(choices.find(({ type }) => given === undefined || type !== "string") ?? {}, given);
  }
  if (Array.isArray(given)) return given.map((item) => fill(schema.items ?? {}, item));
  if (schema.type !== "object")
    return schema.enum?.[0] ?? FILLERS[schema.format ?? ""] ?? FILLERS[schema.type ?? ""];
  const facts: Record<string, unknown> = { ...given };
  const fields = [...new Set([...(schema.required ?? []), ...Object.keys(facts)])].map((name) => {
    const field = schema.properties?.[name];
    if (field !== undefined) return [name, fill(field, facts[name])];
    if (name in facts) throw new Error(`GitHub describes no field "${name}" here.`);
    // The description requires a few fields that it never defines.
    return [name, null];
  });
  return Object.fromEntries(fields);
}
