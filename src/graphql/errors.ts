import type { GraphQLError, GraphQLFormattedError } from "graphql";
import type { Context } from "../core/context.ts";
import { problemOf } from "../core/problems.ts";
import { limits } from "../limits.ts";

/** Gives an error that a field threw its code, or masks it. Faults in the request itself stay as they are. */
export function withProblem(
  formatted: GraphQLFormattedError,
  error: GraphQLError | undefined,
  context: Context,
): GraphQLFormattedError {
  if (/^Syntax Error: Document contains more tha. \d+ tokens/.test(formatted.message)) {
    const message = `A query may hold ${limits.queryTokens} tokens, and this one holds more. Send its data as variables.`;
    return { message, extensions: { code: "LIMIT_EXCEEDED" } };
  }
  if (!error?.path) return formatted;
  const { code, message } = problemOf(error.originalError ?? error, context);
  return { ...formatted, message, extensions: { code } };
}
