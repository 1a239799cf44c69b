import { createGraphqlHandler } from "../graphql/apollo.ts";
import { jsonBody, withinAnswerLimit } from "./body.ts";
import { fail } from "./failures.ts";
import type { Endpoint } from "./messages.ts";

export function graphqlEndpoint(): Endpoint {
  const handle = createGraphqlHandler();
  return async (request, context) => {
    const { method, query: search } = request;
    const { accept = "application/json", "content-type": contentType } = request.headers;
    if (method === "POST" && !/^application\/json\b/i.test(contentType ?? "")) {
      const message = "Send the query as JSON, with `Content-Type: application/json`.";
      return fail(request, { code: "BAD_USER_INPUT", message }, 415);
    }
    const headers = { accept, ...(contentType && { "content-type": contentType }) };
    return handle(
      { method, headers, search, body: method === "POST" ? jsonBody(request) : undefined },
      context,
    ).then(withinAnswerLimit);
  };
}
