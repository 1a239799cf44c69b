import * as z from "zod";

export type Direction = "input" | "output";
type Schema = z.core.JSONSchema.BaseSchema;

const COMPONENTS = "#/components/schemas/";
const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

/** Turns zod types into the JSON Schema that generators read best, and gathers the named ones. */
export class Components {
  readonly schemas: Record<string, Schema> = {};

  /** An object with no name of its own takes `name`, or a generator would invent a worse one. */
  convert(type: z.ZodType, io: Direction, name?: string): Schema {
    // Inside a wrapper, a named type becomes a reference like any other.
    const { properties, $defs = {} } = z.toJSONSchema(z.object({ type }), {
      io,
      override: (node) => tidy(node.jsonSchema, io),
    });
    const linked = (schema: unknown): Schema =>
      JSON.parse(JSON.stringify(schema), (_, node) => link(node, $defs));
    for (const [id, schema] of Object.entries($defs)) {
      if (!isScalar(schema)) this.schemas[id] = linked(schema);
    }
    const schema = linked(properties?.type);
    if (!name || schema.type !== "object") return schema;
    this.schemas[name] = { title: name, ...schema };
    return { $ref: COMPONENTS + name };
  }
}

function tidy(schema: Schema, io: Direction): void {
  // Answers may gain fields.
  if (io === "output" && schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.format || schema.$ref) delete schema.pattern;
  if (schema.$ref || schema.const) delete schema.title;
  if (schema.type === "integer" && (schema.maximum ?? Infinity) <= INT32.maximum) {
    schema.format = "int32";
    for (const bound of ["minimum", "maximum"] as const) {
      if (schema[bound] === INT32[bound]) delete schema[bound];
    }
  }
  if (schema.enum && schema.valueDescriptions) {
    schema["x-enum-descriptions"] = Object.values(schema.valueDescriptions);
  }
  delete schema.id;
  delete schema.valueDescriptions;
}

/** As components, scalars would become classes called `Date` and `JSON`. */
function isScalar(schema: Schema): boolean {
  return !(schema.enum || schema.oneOf || schema.anyOf || schema.type === "object");
}

/** Rewrites one node, whose children are done, for its place in an OpenAPI document. */
function link(node: Schema | null, definitions: Record<string, Schema>): Schema | null {
  const target = ({ $ref = "" }: Schema): Schema => definitions[$ref.replace(/.*\//, "")] ?? {};
  if (node?.$ref) {
    const { $ref, ...beside } = node;
    if (!isScalar(target(node))) return { ...node, $ref: $ref.replace("#/$defs/", COMPONENTS) };
    const { title: _, ...scalar } = target(node);
    return { ...scalar, ...beside };
  }
  if (node?.oneOf) {
    const kindOf = (member: Schema): unknown => (target(member).properties?.kind as Schema)?.const;
    if (!node.oneOf.every(kindOf)) return node;
    const mapping = Object.fromEntries(node.oneOf.map((member) => [kindOf(member), member.$ref]));
    return { ...node, discriminator: { propertyName: "kind", mapping } };
  }
  if (node?.anyOf) {
    const { anyOf, ...beside } = node;
    const [value, other] = anyOf;
    if (typeof value?.type !== "string" || value.enum || other?.type !== "null") return node;
    return { ...value, ...beside, type: [value.type, "null"] };
  }
  return node;
}
