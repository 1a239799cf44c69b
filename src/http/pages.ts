import { existsSync } from "node:fs";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { etag, RETAINED_304_HEADERS } from "hono/etag";
import { getInstallation } from "../core/installation.ts";
import type { Environment } from "./environment.ts";

// The policy names the WebSocket address, which can change while the page does not.
const retainedHeaders = [...RETAINED_304_HEADERS, "content-security-policy"];

/** Serves the built pages from disk when they are asked for, so they cost the API nothing at start. */
export function pages(publicDir: string): Hono<Environment> {
  const app = new Hono<Environment>();
  if (!existsSync(publicDir)) return app;

  const files = serveStatic({ root: publicDir, precompressed: true });
  return app.get("*", etag({ retainedHeaders }), pageHeaders, (exchange, next) => {
    if (exchange.req.path !== "/graphql") return files(exchange, next);
    // The same address is GraphiQL to a browser, and the API to any other client.
    exchange.header("Vary", "Accept", { append: true });
    return exchange.req.header("accept")?.includes("text/html") ? files(exchange, next) : next();
  });
}

const pageHeaders: MiddlewareHandler<Environment> = async (exchange, next) => {
  await next();
  exchange.header("Cache-Control", "no-cache");
  if (!exchange.res.headers.get("Content-Type")?.startsWith("text/html")) return;
  const { webSocketUrl } = await getInstallation.call(exchange.var.context, {});
  const isConsole = /^\/(graphql|docs)\b/.test(exchange.req.path);
  const policy = (isConsole ? consolePolicy : pagePolicy)(new URL(webSocketUrl).origin);
  exchange.header("Content-Security-Policy", [...policy, ...NEVER].join("; "));
};

const NEVER = ["base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'"];

function pagePolicy(webSocketOrigin: string): string[] {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data: blob:",
    `connect-src 'self' ${webSocketOrigin}`,
    "manifest-src 'self'",
    "worker-src 'self'",
  ];
}

function consolePolicy(webSocketOrigin: string): string[] {
  return [
    "default-src 'none'",
    "script-src 'self'",
    // GraphiQL and RapiDoc both write styles into the page.
    "style-src 'self' 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
    `connect-src 'self' ${webSocketOrigin}`,
  ];
}
