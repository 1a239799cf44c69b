import { Hono } from "hono";
import { createGraphqlHandler } from "../graphql/apollo.ts";
import { jsonBody } from "./body.ts";
import type { Environment } from "./environment.ts";
import { fail } from "./failures.ts";

export function graphqlEndpoint(): Hono<Environment> {
  const handle = createGraphqlHandler();
  return new Hono<Environment>().all("/graphql", async (exchange) => {
    const { req } = exchange;
    const contentType = req.header("content-type") ?? "";
    if (req.method === "POST" && !/^application\/json\b/i.test(contentType)) {
      const message = "Send the query as JSON, with `Content-Type: application/json`.";
      return fail(exchange, { code: "BAD_USER_INPUT", message }, 415);
    }
    const request = {
      method: req.method,
      headers: {
        accept: req.header("accept") ?? "application/json",
        ...(contentType && { "content-type": contentType }),
      },
      search: req.method === "POST" ? "" : new URL(req.url).search,
      body: req.method === "POST" ? await jsonBody(exchange) : undefined,
    };
    const { body, status, headers } = await handle(request, exchange.var.context);
    return exchange.newResponse(body, status as 200, headers);
  });
}
