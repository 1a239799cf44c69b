import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { capitalized } from "../core/plain.ts";
import { asNamed } from "../core/types.ts";
import { ProblemDetails } from "./problem.ts";
import { hasBody, type Route } from "./route.ts";

type Schema = z.core.JSONSchema.BaseSchema;

/** Turns zod types into JSON Schema, and gathers the named ones as the document's components. */
class Components {
  readonly schemas: Record<string, unknown> = {};

  convert(type: z.ZodType, io: "input" | "output"): Schema {
    // Inside a wrapper, a named type becomes a reference like any other.
    const converted = z.toJSONSchema(z.object({ type }), {
      io,
      override: (node) => tidy(node.jsonSchema, io),
    });
    const { properties, $defs } = JSON.parse(
      JSON.stringify(converted).replaceAll('"#/$defs/', '"#/components/schemas/'),
    );
    Object.assign(this.schemas, $defs);
    return properties.type;
  }
}

function tidy(schema: Schema, io: "input" | "output"): void {
  // Answers may gain fields. A format says what its pattern would, and generators read it.
  if (io === "output") delete schema.additionalProperties;
  if (schema.format) delete schema.pattern;
  if (schema.$ref || schema.const) delete schema.title;
  delete schema.id;
  delete schema.valueDescriptions;
}

function operation(route: Route, components: Components): object {
  const { description, input, output } = route.useCase;
  const { idempotencyKey, ...shape }: Record<string, z.ZodType> = input.shape;
  const parameter = (name: string, place: string, type: z.ZodType): object => ({
    name,
    in: place,
    required: !type.safeParse(undefined).success,
    description: type.description,
    schema: components.convert(type, "input"),
  });
  const json = (
    type: z.ZodType,
    io: "input" | "output",
    mediaType = "application/json",
  ): object => ({
    [mediaType]: { schema: components.convert(type, io) },
  });

  const id = route.idField && shape[route.idField];
  const fields = Object.entries(shape).filter(([name]) => name !== route.idField);
  const body = z.strictObject(Object.fromEntries(fields));
  return {
    operationId: route.name,
    summary: description.split(/(?<=\.) /)[0],
    description,
    tags: [capitalized(route.path.split("/")[1] ?? "")],
    parameters: [
      ...(id ? [parameter("id", "path", id)] : []),
      ...(idempotencyKey ? [parameter("Idempotency-Key", "header", idempotencyKey)] : []),
      ...(hasBody(route) ? [] : fields.map(([name, type]) => parameter(name, "query", type))),
    ],
    requestBody: hasBody(route)
      ? { required: !body.safeParse({}).success, content: json(body, "input") }
      : undefined,
    responses: {
      [route.status]: {
        description: asNamed(output)?.type.description ?? "Done.",
        content: json(output, "output"),
      },
      ...(route.method === "GET" && {
        304: { description: "Unchanged since the ETag in `If-None-Match`." },
      }),
      default: {
        description: "A refusal, or a failure.",
        content: json(ProblemDetails, "output", "application/problem+json"),
      },
    },
  };
}

export function openApiDocument(routes: readonly Route[]): object {
  const components = new Components();
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const path = `/v1${route.path}`;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operation(route, components) };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Rollbook",
      description: manifest.description,
      version: manifest.version,
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: "/" }],
    security: [{ key: [] }, {}],
    paths,
    components: {
      securitySchemes: {
        key: { type: "http", scheme: "bearer", description: "A league's key, or the operator's." },
      },
      schemas: components.schemas,
    },
  };
}
