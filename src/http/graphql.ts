import { createGraphqlHandler } from "../graphql/apollo.ts";
import { jsonBody, withinAnswerLimit } from "./body.ts";
import { fail } from "./failures.ts";
import type { Endpoint } from "./messages.ts";

export function graphqlEndpoint(): Endpoint {
  const handle = createGraphqlHandler();
  return async (request, context) => {
    const { method, query: search } = request;
    const { accept = "*/*", "content-type": contentType } = request.headers;
    if (method === "POST" && !/^application\/json\b/i.test(contentType ?? "")) {
      const message = "Send the query as JSON, with `Content-Type: application/json`.";
      return fail(request, { code: "BAD_USER_INPUT", message }, 415);
    }
    const headers: Record<string, string> = {};
    if (contentType) headers["content-type"] = contentType;
    // These two ask for Apollo's default, and need not be negotiated.
    if (accept !== "*/*" && accept !== "application/json") headers.accept = accept;
    return handle(
      { method, headers, search, body: method === "POST" ? jsonBody(request) : undefined },
      context,
    ).then(withinAnswerLimit);
  };
}
