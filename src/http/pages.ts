import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { etag } from "hono/etag";
import type { Environment } from "./environment.ts";

/** Serves the built pages from disk when they are asked for, so they cost the API nothing at start. */
export function pages(publicDir: string): Hono<Environment> {
  return new Hono<Environment>().get(
    "*",
    etag(),
    serveStatic({ root: publicDir, precompressed: true }),
  );
}
