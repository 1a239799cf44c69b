// What the two APIs say they offer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { buildSchema } from "graphql";
import { fetchJson } from "../harness/http.ts";
import type { Site } from "../league/site.ts";

export const schema = buildSchema(readFileSync("schema.graphql", "utf8"));

export interface Route {
  name: string;
  method: string;
  /** From the root, with `{id}` in it. */
  path: string;
}

interface OpenApi {
  paths: Record<string, Record<string, { operationId: string }>>;
}

let routes: Route[] | undefined;

export async function routesOf({ send, league }: Site): Promise<Route[]> {
  routes ??= Object.entries(
    (await fetchJson<OpenApi>(send, { method: "GET", path: "/openapi.json", key: league.key }))
      .paths,
  ).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => ({
      name: operationId,
      method: method.toUpperCase(),
      path,
    })),
  );
  return routes;
}

export async function routeNamed(site: Site, wanted: string): Promise<Route> {
  const route = (await routesOf(site)).find(({ name }) => name === wanted);
  assert(route, `No route is called ${wanted}.`);
  return route;
}
