import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"];
const HEADERS = ["host", "accept", "origin", "idempotency-key", "if-none-match", "authorization"];
const VALUES = ["", "*", "null", "[", '"', "a:b:c", "\xff", "Bearer", "Bearer '", "x".repeat(999)];
const SEGMENTS = ["", "%", "%zz", "%00", "%c0%af", "%ed%a0%80", "..", "__proto__", "'"];
const LEAK = /\bat .+:\d+:\d+|node_modules|SELECT .+ FROM|INSERT INTO/;

/** Unlike `fetch`, this sends any method, path and Host as they are given. */
function send(options) {
  const { hostname, port } = new URL(rollbook.url);
  return new Promise((resolve, reject) => {
    request({ hostname, port, agent: false, ...options }, (response) =>
      resolve(text(response).then((body) => ({ status: response.statusCode, body }))),
    )
      .on("error", reject)
      .end();
  });
}

test("every route in /openapi.json answers odd methods, paths and headers cleanly", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  const routes = Object.keys((await league.get("/openapi.json")).paths);
  const oddities = fc.record({
    method: fc.constantFrom(...METHODS),
    segment: fc.option(fc.constantFrom(...SEGMENTS), { freq: 2 }),
    query: fc.constantFrom("", "?%", "?first=%00", "?after=%ff", "?__proto__=1"),
    headers: fc.dictionary(fc.constantFrom(...HEADERS), fc.constantFrom(...VALUES), { maxKeys: 2 }),
  });
  for (const [seed, route] of [...routes, "/graphql", "/health", "/{page}"].entries()) {
    const id = route.includes("/leagues/") ? league.id : game.id;
    for (const { method, segment, query, headers } of fc.sample(oddities, { seed, numRuns: 8 })) {
      const sent = {
        method,
        path: route.replace(/\{\w+\}/g, segment ?? id) + query,
        headers: { authorization: `Bearer ${league.key}`, ...headers },
      };
      expect({ sent, answer: await send(sent) }).toMatchObject({
        answer: { status: expect.not.closeTo(500), body: expect.not.stringMatching(LEAK) },
      });
    }
  }
}, 30_000);
