import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Problem } from "../core/problems.ts";
import { problemDetails, STATUSES } from "../rest/problem.ts";
import type { Exchange } from "./environment.ts";

/** Answers with a problem, in the form that the API being called uses. */
export function fail(
  exchange: Exchange,
  problem: Problem,
  status = STATUSES[problem.code],
): Response {
  if (status === 401) exchange.header("WWW-Authenticate", "Bearer");
  if (status === 429 || status === 503) exchange.header("Retry-After", "1");
  const { code, message } = problem;
  return exchange.req.path === "/graphql"
    ? exchange.json({ errors: [{ message, extensions: { code } }] }, status as ContentfulStatusCode)
    : exchange.json(problemDetails(problem, status), status as ContentfulStatusCode, {
        "Content-Type": "application/problem+json",
      });
}
