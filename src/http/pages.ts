import { existsSync } from "node:fs";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { every, except } from "hono/combine";

import { getInstallation } from "../core/installation.ts";
import type { Environment, Exchange } from "./environment.ts";

import { revalidate } from "./etag.ts";

/** Serves the built pages from disk when they are asked for, so they cost the API nothing at start. */
export function pages(publicDir: string): Hono<Environment> {
  const app = new Hono<Environment>();
  if (!existsSync(publicDir)) return app;

  const files = serveStatic({ root: publicDir, precompressed: true });
  // This address is GraphiQL to a browser, and the API to any other client.
  app.get("/graphql", async (exchange, next) => {
    await next();
    exchange.header("Vary", "Accept", { append: true });
  });
  return app.get("*", except(isQuery, every(revalidate, pageHeaders, files)));
}

function isQuery({ req }: Exchange): boolean {
  return req.path === "/graphql" && !req.header("accept")?.includes("text/html");
}

const pageHeaders: MiddlewareHandler<Environment> = async (exchange, next) => {
  await next();
  exchange.header("Cache-Control", "no-cache");
  if (!exchange.res.headers.get("Content-Type")?.startsWith("text/html")) return;
  const { webSocketUrl } = await getInstallation.call(exchange.var.context, {});
  const isConsole = /^\/(graphql|docs)\b/.test(exchange.req.path);
  const sources = (isConsole ? consoleSources : pageSources)(new URL(webSocketUrl).origin);
  exchange.header("Content-Security-Policy", policyAllowing(sources));
};

function policyAllowing(sources: readonly string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    ...sources,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function pageSources(webSocketOrigin: string): string[] {
  return [
    "style-src 'self'",
    "img-src 'self' data: blob:",
    `connect-src 'self' ${webSocketOrigin}`,
    "manifest-src 'self'",
    "worker-src 'self'",
  ];
}

function consoleSources(webSocketOrigin: string): string[] {
  return [
    // GraphiQL and RapiDoc both write styles into the page.
    "style-src 'self' 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
    `connect-src 'self' ${webSocketOrigin}`,
  ];
}
