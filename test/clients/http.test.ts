import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, jest, test } from "@jest/globals";
import { auditServer } from "graphql-http";
import { readSettings } from "../../src/settings.ts";
import { scratchFolder } from "../support/process.ts";
import { Instance, useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const others = [];
afterAll(() => Promise.all(others.map((instance) => instance.close())));

async function instanceWith(options) {
  others.push(await new Instance().start(rollbook.database, options));
  return others.at(-1);
}

test("at least 58 of graphql-http's audits pass, and every MUST", async () => {
  const results = await auditServer({ url: `${rollbook.url}/graphql` });
  const failed = results.filter(({ status }) => status !== "ok").map(({ name }) => name);
  expect(failed.filter((name) => name.startsWith("MUST"))).toEqual([]);
  expect(results.length - failed.length).toBeGreaterThanOrEqual(58);
});

describe("CORS", () => {
  const OURS = "https://scores.example";
  const PREFLIGHT = {
    "access-control-request-method": "PATCH",
    "access-control-request-headers": "authorization,content-type,idempotency-key",
  };

  /** Each kind of answer that a page must be able to read, as "status allowed-origin". */
  async function answersTo(origin, instance) {
    const send = (method, path, body?, headers = {}) =>
      instance.as().fetch(method, path, body, { origin, ...headers });
    const { headers } = await send("GET", "/v1/installation");
    const responses = await Promise.all([
      send("POST", "/graphql", { query: "{ __typename }" }),
      send("OPTIONS", "/graphql", undefined, PREFLIGHT),
      send("OPTIONS", "/v1/leagues/any", undefined, PREFLIGHT),
      send("GET", "/v1/installation", undefined, { "if-none-match": headers.get("etag") }),
      send("POST", "/graphql", "{"),
      send("GET", "/v1/leagues"),
      send("GET", "/nowhere"),
    ]);
    return responses.map(
      ({ status, headers }) => `${status} ${headers.get("access-control-allow-origin")}`,
    );
  }
  const allowing = (origin) => [200, 204, 204, 304, 400, 401, 404].map((s) => `${s} ${origin}`);

  test("allows any origin by default", async () => {
    expect(await answersTo(OURS, rollbook)).toEqual(allowing("*"));
  });

  test("allows only the origins in ROLLBOOK_CORS_ORIGINS", async () => {
    const settings = readSettings({ ROLLBOOK_CORS_ORIGINS: `https://tv.example, ${OURS}` });
    const narrowed = await instanceWith({ corsOrigins: settings.ROLLBOOK_CORS_ORIGINS });
    expect(await answersTo(OURS, narrowed)).toEqual(allowing(OURS));
    expect(await answersTo("https://other.example", narrowed)).toEqual(allowing(null));
    const { headers } = await narrowed.as().fetch("GET", "/v1/installation");
    expect(headers.get("vary")).toContain("Origin");
  });

  test("a preflight allows the API's methods and headers, and never cookies", async () => {
    const { headers } = await rollbook.as().fetch("OPTIONS", "/v1/games/any", undefined, PREFLIGHT);
    expect(headers.get("access-control-allow-headers")).toBe(
      PREFLIGHT["access-control-request-headers"],
    );
    expect(headers.get("access-control-allow-methods").split(",")).toEqual(
      expect.arrayContaining(["GET", "POST", "PATCH", "DELETE"]),
    );
    expect(headers.has("access-control-allow-credentials")).toBe(false);
  });

  test("a page can read the Retry-After of a rate limit", async () => {
    const client = (await instanceWith({ rateLimit: 1 })).as();
    const responses = await Promise.all([1, 2, 3, 4, 5].map(() => client.fetch("GET", "/health")));
    const { headers } = responses.find(({ status }) => status === 429);
    expect(headers.get("access-control-allow-origin")).toBe("*");
    expect(headers.get("access-control-expose-headers")).toMatch(/ETag.*Retry-After/);
  });
});

describe("pages", () => {
  test("the scorekeeper page is revalidated, and keeps its policy on a 304", async () => {
    const publicDir = scratchFolder();
    writeFileSync(join(publicDir, "index.html"), "<!doctype html>");
    const { url } = await instanceWith({ publicDir });
    const first = await fetch(url);
    const again = await fetch(url, { headers: { "if-none-match": first.headers.get("etag") } });
    rmSync(publicDir, { recursive: true });

    expect([first.status, again.status]).toEqual([200, 304]);
    for (const { headers } of [first, again]) {
      expect(headers.get("cache-control")).toBe("no-cache");
      expect(headers.get("content-security-policy")).toBe(
        `default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self' ${url.replace("http", "ws")}; manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
      );
    }
  });

  test("GET /graphql is GraphiQL to a browser, and the API to others", async () => {
    const get = (accept) =>
      fetch(`${rollbook.url}/graphql?query={__typename}`, { headers: { accept } });
    const [page, answer] = [await get("text/html,*/*;q=0.8"), await get("*/*")];
    expect(await page.text()).toContain("graphiql.js");
    expect(await answer.json()).toEqual({ data: { __typename: "Query" } });
    for (const { headers } of [page, answer]) expect(headers.get("vary")).toContain("Accept");
  });

  test("without built pages, the API runs and nothing is printed", async () => {
    const error = jest.spyOn(console, "error");
    const { url } = await instanceWith({ publicDir: "/nowhere" });
    expect([(await fetch(url)).status, (await fetch(`${url}/health`)).status]).toEqual([404, 200]);
    expect(error).not.toHaveBeenCalled();
  });
});
