import { Hono } from "hono";
import { cors } from "hono/cors";
import { Context, type Services } from "../core/context.ts";
import { quote } from "../core/input.ts";
import { keyHashOf } from "../core/keys.ts";
import { problemOf } from "../core/problems.ts";
import { limitBody } from "./body.ts";
import type { Environment, Exchange } from "./environment.ts";
import { fail } from "./failures.ts";
import { graphqlEndpoint } from "./graphql.ts";
import { pages } from "./pages.ts";
import { rateLimiter } from "./rate-limit.ts";
import { restEndpoints } from "./rest.ts";

export interface AppOptions {
  /** Requests a second for each key; 0 is off. */
  rateLimit: number;
  /** The origins whose pages may call the API; any if left out. */
  corsOrigins?: string[];
  /** The folder of built pages. */
  publicDir: string;
  /** What the platform knows of a request. */
  describe(exchange: Exchange): { clientAddress?: string; requestId?: string };
}

/** The whole HTTP interface. The local server and the Lambda function are thin entries around it. */
export function createApp(services: Services, options: AppOptions): Hono<Environment> {
  const app = new Hono<Environment>();
  const countRequest = rateLimiter(options.rateLimit);

  app.use(
    cors({
      origin: options.corsOrigins ?? "*",
      exposeHeaders: ["ETag", "Retry-After", "X-Request-Id", "Content-Disposition", "Link"],
      maxAge: 86_400,
    }),
  );
  app.use((exchange, next) => {
    const { clientAddress = "", requestId } = options.describe(exchange);
    const keyHash = keyHashOf(exchange.req.header("authorization"));
    const context = new Context(services, { keyHash, requestId, url: exchange.req.url });
    exchange.set("context", context);
    exchange.header("X-Request-Id", context.requestId);
    exchange.header("X-Content-Type-Options", "nosniff");
    countRequest(context.keyHash ?? clientAddress);
    return limitBody(exchange, next);
  });

  app.get("/health", async (exchange) => {
    await services.database.sql("SELECT 1", []);
    return exchange.json({ status: "ok" });
  });
  app.route("/", restEndpoints());
  app.route("/", pages(options.publicDir));
  app.route("/", graphqlEndpoint());

  app.notFound((exchange) => {
    const { method, path } = exchange.req;
    const message = `Nothing answers ${method} ${quote(path)}. /docs lists the routes.`;
    return fail(exchange, { code: "NOT_FOUND", message });
  });
  app.onError((error, exchange) => fail(exchange, problemOf(error, exchange.var.context)));
  return app;
}
