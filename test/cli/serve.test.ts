import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "@jest/globals";
import { reservePort } from "../../scripts/ports.ts";
import { Client } from "../support/client.ts";
import { CLI, IS_WINDOWS, scratchFolder, serving } from "../support/process.ts";
import { createLeague } from "../support/rollbook.ts";

const dataDir = scratchFolder();
afterAll(() => rmSync(dataDir, { recursive: true }));

const serve = (env = {}) =>
  serving(process.execPath, [CLI, "serve"], { env: { ROLLBOOK_DATA_DIR: dataDir, ...env } });

test("games and the operator's key outlast a kill and a restart", async () => {
  const first = await serve();
  const keyFile = join(dataDir, "operator-key");
  const operatorKey = readFileSync(keyFile, "utf8").trim();
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(first.output()).toContain(keyFile);
  expect(first.output()).not.toContain(operatorKey);
  // Windows has no permission bits.
  if (!IS_WINDOWS) expect(statSync(keyFile).mode & 0o077).toBe(0);

  const league = await createLeague(new Client(first.url, operatorKey));
  const bunco = await league.buncoWonBy("Bea Ann");
  const farkle = await league.farkle({ firstPlayerId: league.ids.Ann });
  await farkle.roll("11111");
  await farkle.move("bankTurn");
  await farkle.roll("22346");
  await expect(serve()).rejects.toThrow(/another|in use/i);
  await first.stop("SIGKILL");

  const second = await serve();
  league.url = second.url;
  expect(await bunco.get("/rounds")).toHaveLength(6);
  expect((await farkle.get("/turns")).nodes).toMatchObject([
    { points: 10_000 },
    { outcome: "FARKLED" },
  ]);
  expect(await league.standings("BUNCO")).toMatchObject([
    { player: { name: "Bea" }, gamesWon: 1 },
    { gamesWon: 0 },
  ]);
  expect(await league.standings("FARKLE")).toMatchObject([
    { player: { name: "Ann" }, gamesWon: 1 },
    { gamesWon: 0 },
  ]);
  expect((await new Client(second.url, operatorKey).get("/v1/leagues")).nodes).toHaveLength(1);

  await expect(
    serve({ PORT: new URL(second.url).port, ROLLBOOK_DATA_DIR: join(dataDir, "other") }),
  ).rejects.toThrow(/Port \d+ is in use/);
  expect(await second.stop()).toBe(IS_WINDOWS ? 1 : 0);
});

test("an operator's key that has been emptied is replaced", async () => {
  const keyFile = join(dataDir, "operator-key");
  writeFileSync(keyFile, "\n");
  const server = await serve();
  const operator = new Client(server.url, readFileSync(keyFile, "utf8").trim());
  const league = await createLeague(operator).finally(() => server.stop());
  expect(league.key).toMatch(/^rb_/);
});

// Windows has no signals.
(IS_WINDOWS ? test.skip : test)(
  "a Ctrl-C that npm repeats still lets a request finish",
  async () => {
    const server = await serve();
    const headers = { "content-type": "application/json", expect: "100-continue" };
    const underWay = request(`${server.url}/graphql`, { method: "POST", headers });
    const answered = once(underWay, "response");
    await once(underWay, "continue");

    server.signal("SIGINT");
    while (await fetch(server.url, { method: "HEAD" }).catch(() => false));
    const exitCode = server.stop("SIGINT");
    underWay.end(JSON.stringify({ query: "{ __typename }" }));

    expect((await answered)[0].resume().statusCode).toBe(200);
    expect(await exitCode).toBe(0);
  },
);

test.each([
  ["ROLLBOOK_OPERATOR_KEY", "too-short", "must be 24 characters or more"],
  ["PORT", "eighty", "must be a whole number"],
  ["DATABASE_URL", "mysql://root:hunter2@localhost", "must start with postgresql://"],
  ["ROLLBOOK_RATE_LIMIT", "-1", "must be a whole number"],
])("a bad %s is named, and its value is not shown", async (name, value, reason) => {
  const { message } = await serve({ [name]: value }).catch((error) => error);
  expect(message).toContain(`${name} ${reason}`);
  expect(message).not.toContain(value);
});

test("an origin that is written with a closing slash is allowed", async () => {
  const origin = "https://club.example";
  const server = await serve({ ROLLBOOK_CORS_ORIGINS: `${origin}/` });
  const { headers } = await fetch(server.url, { method: "HEAD", headers: { origin } }).finally(() =>
    server.stop(),
  );
  expect(headers.get("access-control-allow-origin")).toBe(origin);
});

test("a database that is down is named, with the reason, though its host has two addresses", async () => {
  const port = await reservePort();
  const twoAddresses = `import dns from "node:dns";
    dns.lookup = (host, options, done) =>
      setImmediate(done, null, [{ address: "127.0.0.1", family: 4 }, { address: "::1", family: 6 }]);`;
  const { message } = await serve({
    DATABASE_URL: `postgresql://ann:hunter2@localhost:${port}/rollbook`,
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(twoAddresses)}`,
  }).catch((error) => error);

  expect(message).toMatch(/Cannot connect to DATABASE_URL: connect E[A-Z]+ 127\.0\.0\.1:/);
  expect(message).not.toContain("hunter2");
});

test("the demo prints both score sheets, both standings and a cup", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, "demo"]);
  const [, bunco, farkle, buncoStandings, farkleStandings, cup, prizes] = stdout.split("\n\n");
  expect(bunco.match(/│ L /g)).toHaveLength(18);
  const totals = farkle
    .match(/Total.*/)[0]
    .match(/\d+/g)
    .map(Number);
  expect(Math.max(...totals)).toBeGreaterThanOrEqual(10_000);
  for (const standings of [buncoStandings, farkleStandings]) {
    expect(standings.match(/│ (Ann|Bea|Cy|Dot) +│ 3 /g)).toHaveLength(4);
  }
  expect(cup.match(/│ (Final|Heats) /g)).toEqual(["│ Final ", "│ Final ", "│ Heats ", "│ Heats "]);
  const winner = cup.match(/│ 1 +│ (\w+)/)[1];
  expect(prizes).toMatch(new RegExp(`${winner} .* 24.00`));
  expect(prizes).toMatch(/Food bank .* 6.00.*\n.*Pot .* 40.00/);
});
