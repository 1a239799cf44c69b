import { Hono } from "hono";
import { etag } from "hono/etag";
import { inputOf } from "../rest/request.ts";
import { hasBody, type Route } from "../rest/route.ts";
import { allRoutes } from "../rest/routes.ts";
import { jsonBody } from "./body.ts";
import type { Environment, Exchange } from "./environment.ts";

export function restEndpoints(): Hono<Environment> {
  const app = new Hono<Environment>();
  let openApi: Promise<object> | undefined;
  app.get("/openapi.json", etag(), async (exchange) => {
    openApi ??= import("../rest/openapi.ts").then(({ openApiDocument }) =>
      openApiDocument(allRoutes),
    );
    return exchange.json(await openApi);
  });
  app.get("/v1/*", etag());
  for (const route of allRoutes) {
    app.on(route.method, `/v1${route.path.replace("{id}", ":id")}`, (exchange) =>
      answer(route, exchange),
    );
  }
  return app;
}

async function answer(route: Route, exchange: Exchange): Promise<Response> {
  const { req } = exchange;
  const input = inputOf(route, {
    id: req.param("id"),
    query: req.query(),
    body: hasBody(route) ? await jsonBody(exchange) : undefined,
    idempotencyKey: req.header("idempotency-key"),
  });
  const output = await route.useCase.call(exchange.var.context, input);
  // A browser may keep an answer, but must ask by its ETag whether it still holds.
  return exchange.json(output, route.status, { "Cache-Control": "private, no-cache" });
}
