import * as z from "zod";
import { quote } from "../core/input.ts";
import { refuse } from "../rules/refusal.ts";
import { hasBody, type Route, takesCsv } from "./route.ts";

export interface RestRequest {
  id: string | undefined;
  query: Record<string, string>;
  body: unknown;
  idempotencyKey: string | undefined;
}

/** Gathers a use case's input from the parts of a request. Validating it is the use case's job. */
export function inputOf(
  route: Route,
  { id, query, body = {}, idempotencyKey }: RestRequest,
): unknown {
  const { shape } = route.useCase.input;
  const input = hasBody(route) ? body : fromQuery(query, shape);
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    refuse("BAD_USER_INPUT", "The body must be a JSON object.");
  }
  if (route.idField) supply(input, route.idField, id, "path");
  if (takesCsv(route)) supply(input, "csv", body, "body");
  if (idempotencyKey !== undefined && "idempotencyKey" in shape) {
    supply(input, "idempotencyKey", unquoted(idempotencyKey), "Idempotency-Key header");
  }
  return input;
}

function supply(input: object, field: string, value: unknown, source: string): void {
  const given: unknown = Reflect.get(input, field) ?? value;
  if (given !== value) {
    refuse(
      "BAD_USER_INPUT",
      `\`${field}\` is ${quote(given)}, but the ${source} says ${quote(value)}. Give it once.`,
    );
  }
  Reflect.set(input, field, value);
}

/** The standard sends the key as a quoted string, and most clients send it bare. */
function unquoted(header: string): string {
  return /^"(.*)"$/.exec(header)?.[1]?.replace(/\\(["\\])/g, "$1") ?? header;
}

/** A query string has only text. What does not read as the field's type stays text, to be refused by name. */
function fromQuery(query: Record<string, string>, shape: Record<string, z.ZodType>): object {
  return Object.fromEntries(
    Object.entries(query).map(([name, text]) => {
      const field = shape[name];
      const type =
        field instanceof z.ZodOptional || field instanceof z.ZodDefault ? field.unwrap() : field;
      if (type instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(text)) return [name, Number(text)];
      if (type instanceof z.ZodBoolean && /^(true|false)$/.test(text))
        return [name, text === "true"];
      return [name, text];
    }),
  );
}
