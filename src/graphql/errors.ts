import type { GraphQLError, GraphQLFormattedError } from "graphql";
import type { Context } from "../core/context.ts";
import { Details, ErrorCode, problemOf } from "../core/problems.ts";
import { object } from "../core/types.ts";
import { limits } from "../limits.ts";
import { Refusal } from "../rules/refusal.ts";
import { refusalOfTokens } from "./query-limits.ts";

export const ErrorExtensions = object(
  "ErrorExtensions",
  "The `extensions` of each entry in `errors`. No field leads here: it is for generated clients.",
  { code: ErrorCode, details: Details.optional() },
);

/** Gives an error its code and details, or masks it. Faults in the request itself keep their words. */
function withProblem(
  formatted: GraphQLFormattedError,
  error: GraphQLError | undefined,
  context: Context,
): GraphQLFormattedError {
  const cause = error && causeOf(error);
  if (!cause) return { ...formatted, message: shortened(formatted.message) };
  const { message, ...extensions } = problemOf(cause, context);
  return { ...formatted, message, extensions };
}

/** What Rollbook threw or refuses, if the error is not one of graphql-js's own. */
function causeOf(error: GraphQLError): Error | undefined {
  const { path, nodes, source, originalError } = error;
  if (path) return originalError ?? error;
  if (originalError instanceof Refusal) return originalError;
  // Only the parser's errors point into a query's text and at none of its nodes.
  return source && !nodes ? refusalOfTokens(source) : undefined;
}

/** An answer's errors. `formatted` has the same errors, as they would be sent without this. */
export function explainAll(
  errors: readonly GraphQLError[],
  context: Context,
  formatted: readonly GraphQLFormattedError[],
): GraphQLFormattedError[] {
  return formatted
    .slice(0, limits.errorsInAnswer)
    .map((each, index) => withProblem(each, errors[index], context));
}

const KEPT_AT_EACH_END = 200;

/** graphql-js quotes a caller's value whole, and gives the cause after it. */
function shortened(message: string): string {
  if (message.length <= 2 * KEPT_AT_EACH_END) return message;
  return `${message.slice(0, KEPT_AT_EACH_END)}…${message.slice(-KEPT_AT_EACH_END)}`;
}
