import { Hono } from "hono";

import { inputOf } from "../rest/request.ts";
import { givesCsv, hasBody, type Route, takesCsv } from "../rest/route.ts";
import { allRoutes } from "../rest/routes.ts";
import type { CsvFile } from "../transfer/csv/file.ts";
import { jsonBody } from "./body.ts";
import type { Environment, Exchange } from "./environment.ts";
import { revalidate } from "./etag.ts";

export function restEndpoints(): Hono<Environment> {
  const app = new Hono<Environment>();
  let openApi: Promise<object> | undefined;
  app.get("/openapi.json", revalidate, async (exchange) => {
    openApi ??= import("../rest/openapi.ts").then(({ openApiDocument }) =>
      openApiDocument(allRoutes),
    );
    return exchange.json(await openApi);
  });
  app.get("/v1/*", revalidate);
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
    body: await bodyOf(route, exchange),
    idempotencyKey: req.header("idempotency-key"),
  });
  const output = await route.useCase.call(exchange.var.context, input);
  // A browser may keep an answer, but must ask by its ETag whether it still holds.
  exchange.header("Cache-Control", "private, no-cache");
  return givesCsv(route)
    ? download(output as CsvFile, exchange)
    : exchange.json(output, route.status);
}

async function bodyOf(route: Route, exchange: Exchange): Promise<unknown> {
  if (takesCsv(route)) return exchange.req.text();
  return hasBody(route) ? jsonBody(exchange) : undefined;
}

function download({ fileName, text, nextCursor }: CsvFile, exchange: Exchange): Response {
  if (nextCursor !== null) {
    const query = new URLSearchParams({ ...exchange.req.query(), after: nextCursor });
    exchange.header("Link", `<?${query}>; rel="next"`);
  }
  return exchange.body(text, 200, {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": `attachment; filename="${fileName}"`,
  });
}
