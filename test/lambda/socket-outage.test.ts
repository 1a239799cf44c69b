import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach, expect, test } from "@jest/globals";
import { WebSocketServer } from "ws";
import { hashSecret } from "../../src/core/keys.ts";
import { limits } from "../../src/limits.ts";
import { connect, followOn, until, Watcher, watchOn } from "../live/watcher.ts";
import type { GameClient } from "../support/client.ts";
import { createTestDatabase, describeOnPostgres, type TestDatabase } from "../support/database.ts";
import { startProxy, type Way } from "../support/proxy.ts";
import { Instance, OPERATOR_KEY, type TestLeague } from "../support/rollbook.ts";
import { awsAt, LambdaFunction } from "./functions.ts";

/** Stands in for API Gateway's WebSocket API, which closes only with the code 1000. */
class Gateway {
  /** Hands an event to the function. */
  invoke;
  connections = 0;
  #sockets = new Map();
  #server = createServer(async (request, response) => {
    const socket = this.#sockets.get(request.url.split("/").at(-1));
    const body = await text(request);
    if (request.method === "DELETE") socket?.close(1000);
    else socket?.send(body);
    response.writeHead(socket ? 200 : 410).end();
  });

  async start() {
    new WebSocketServer({ server: this.#server }).on("connection", (socket) => this.#hold(socket));
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `ws://127.0.0.1:${this.#server.address().port}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  #hold(socket) {
    const connectionId = randomUUID();
    // No two messages arrive in the same millisecond.
    let requestTimeEpoch = 0;
    const tell = (eventType, body?) => {
      requestTimeEpoch = Math.max(Date.now(), requestTimeEpoch + 1);
      const requestContext = { eventType, connectionId, requestId: randomUUID(), requestTimeEpoch };
      return this.invoke({ requestContext, body });
    };
    this.connections++;
    this.#sockets.set(connectionId, socket);
    socket.on("message", (data) => tell("MESSAGE", String(data)));
    socket.on("close", () => this.#sockets.delete(connectionId) && tell("DISCONNECT"));
  }
}

describeOnPostgres("the socket function, with a stock client (needs TEST_DATABASE_URL)", () => {
  const gateway = new Gateway();
  const rollbook = new Instance();
  let testDatabase: TestDatabase;
  let proxy: Way;
  let url = "";
  let league: TestLeague;
  let game: GameClient;
  const open = (options = {}) => connect(league, { url, retryAttempts: 5, ...options });
  const stayOpen = { lazy: false, onNonLazyError: () => {} };
  const breakDatabase = () => proxy.watch(() => "cut");
  const mendDatabase = () => proxy.watch(undefined);

  beforeAll(async () => {
    testDatabase = await createTestDatabase();
    proxy = await startProxy(testDatabase.url);
    await rollbook.start(testDatabase.database);
    url = await gateway.start();
    const socketFunction = new LambdaFunction("socket", {
      ...awsAt(url.replace("ws", "http")),
      DATABASE_URL: proxy.url,
      ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY,
      ROLLBOOK_WEBSOCKET_URL: url,
    });
    gateway.invoke = (event) => socketFunction.invoke(event);
  });
  beforeEach(async () => {
    mendDatabase();
    gateway.connections = 0;
    league = await rollbook.league();
    game = await league.bunco();
  });
  afterAll(async () => {
    gateway.stop();
    proxy.close();
    await rollbook.close();
    await testDatabase.drop();
  });

  test("a connection made while the database is away is kept, and its key works afterwards", async () => {
    breakDatabase();
    const socket = await open(stayOpen);
    for (let attempt = 0; attempt < 3; attempt++) {
      expect(await watchOn(socket, game.id).refusal()).toMatchObject({ code: "UNAVAILABLE" });
    }
    expect(gateway.connections).toBe(1);

    mendDatabase();
    await watchOn(socket, game.id).reaches(0);
    expect(gateway.connections).toBe(2);
  });

  /** Makes one kind of write fail for the length of some work. */
  async function refusing(write, work) {
    const { sql } = testDatabase.database;
    await sql(
      `CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
       AS 'BEGIN RAISE read_only_sql_transaction; END'`,
      [],
    );
    await sql(`CREATE TRIGGER refuse BEFORE ${write} EXECUTE FUNCTION refuse()`, []);
    return work().finally(() => sql("DROP FUNCTION refuse CASCADE", []));
  }

  test("a database that reads but cannot write causes no new connections either", async () => {
    const refusal = await refusing('INSERT ON "LiveConnection"', async () =>
      watchOn(await open(), game.id).refusal(),
    );

    expect([refusal.code, gateway.connections]).toEqual(["UNAVAILABLE", 1]);
  });

  test("a subscription that fails to start leaves nothing behind, so its id can be used again", async () => {
    const socket = await open({ ...stayOpen, generateID: () => "same" });
    const refusal = await refusing('UPDATE ON "League"', () => followOn(socket, league).refusal());

    expect(refusal).toMatchObject({ code: "UNAVAILABLE" });
    await watchOn(socket, game.id).reaches(0);
  });

  test("a subscription outlasts pings and a `complete` while the database is away", async () => {
    let pongs = 0;
    const socket = await open({ keepAlive: 50, on: { pong: () => pongs++ } });
    const [kept, ended] = [watchOn(socket, game.id), watchOn(socket, game.id)];
    await Promise.all([kept.reaches(0), ended.reaches(0)]);
    breakDatabase();
    ended.stop();
    await game.roll("123");
    const before = pongs;
    await until(() => pongs > before + 3);
    mendDatabase();

    await kept.reaches(1);
    expect(gateway.connections).toBe(1);
  });

  test("a subscription outlasts a database that fails just after its first message", async () => {
    // This statement checks whether the game moved on while the subscription was being stored.
    let wasCut = false;
    proxy.watch(({ request }) => {
      if (wasCut || !request.includes(`{"${hashSecret(league.key)}"}`)) return "pass";
      wasCut = true;
      return "cut";
    });
    const sockets = [];
    const watcher = watchOn(await open({ on: { opened: (each) => sockets.push(each) } }), game.id);
    await until(() => wasCut);
    await game.roll("123");
    sockets[0].send('{"type":"ping"}');

    expect(await watcher.reaches(1)).toEqual({ version: 1 });
  });

  test("a `complete` that overtakes its subscription ends it, and the id can be used again", async () => {
    const { invoke } = gateway;
    const socket = await open({ ...stayOpen, generateID: () => "same" });
    const held = [];
    gateway.invoke = (event) =>
      event.body?.includes('"id":"same"') ? held.push(event) : invoke(event);
    const hurried = watchOn(socket, game.id);
    await until(() => held.length === 1);
    hurried.stop();
    await until(() => held.length === 2);
    gateway.invoke = invoke;
    for (const event of held.reverse()) await invoke(event);

    const again = followOn(socket, league);
    await until(() => again.errors || again.results.length > 0 || gateway.connections > 1);
    expect(again.updates[0]).toMatchObject({ league: { name: "Tuesdays" } });
    expect(gateway.connections).toBe(1);
  });

  const deep = JSON.parse("[".repeat(limits.jsonDepth) + "]".repeat(limits.jsonDepth));
  test.each([
    ["variables that are nested too deep", {}, { deep }],
    ["connection parameters that are nested too deep", { connectionParams: { deep } }, {}],
    ["an id that is too long", { generateID: () => "x".repeat(limits.idLength + 1) }, {}],
  ])("a client that sends %s stops, and does not connect again", async (_, options, variables) => {
    const watcher = new Watcher(await open(options), "{ __typename }", variables);
    await until(() => watcher.errors || gateway.connections > 1);

    expect(gateway.connections).toBe(1);
  });

  test("a client that uses an id twice stops, and does not connect again", async () => {
    const socket = await open({ generateID: () => "same" });
    await watchOn(socket, game.id).reaches(0);
    const second = watchOn(socket, game.id);
    await until(() => second.errors || gateway.connections > 1);

    expect(gateway.connections).toBe(1);
  });

  test("a connection's subscriptions are bounded in cost", async () => {
    const { id } = await league.farkle();
    const socket = await open();
    const advice = Array.from({ length: 10 }, (_, index) => `a${index}: advice { goal }`);
    const subscribe = () => watchOn(socket, id, `... on FarkleGame { ${advice} }`);
    for (let count = 0; count < 10; count++) await subscribe().reaches(0);

    expect(await subscribe().refusal()).toMatchObject({ code: "LIMIT_EXCEEDED" });
  });
});
