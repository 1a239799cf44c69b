import { once } from "node:events";
import { expect, test } from "@jest/globals";
import WebSocket from "ws";
import { limits } from "../../src/limits.ts";
import { connect, until, Watcher, watch, watchOn } from "./watcher.ts";

/** What holds for subscribers on the local server and on Lambda alike. */
export function testLiveUpdates(rollbook) {
  async function newGame(names?) {
    const league = await rollbook.league(names);
    return { league, game: await league.bunco() };
  }

  test("a subscriber gets the current state, then each move and undo", async () => {
    const { league, game } = await newGame();
    await game.roll("114");
    const seats = "... on BuncoGame { tables { seats { points } } }";
    const watcher = await watch(await league.keyFor("VIEWER"), game, seats);
    const pointsAt = async (version) => (await watcher.reaches(version)).tables[0].seats[0].points;

    expect(await pointsAt(1)).toBe(2);
    await game.roll("125");
    expect(await pointsAt(2)).toBe(3);
    await game.move("undoMove");
    expect(await pointsAt(3)).toBe(2);
  });

  test("a subscriber learns that her game has moved with its event", async () => {
    const league = await rollbook.league();
    const day = "2024-03-15";
    const { event } = await league.post(`${league.path}/events`, { name: "March", day });
    const game = await league.bunco({ eventId: event.id, playedAt: `${day}T18:00:00Z` });
    const watcher = await watch(league, game, "playedAt");
    await watcher.reaches(0);
    await league.rest("PATCH", `/v1/events/${event.id}`, { day: "2024-03-22" });
    expect((await watcher.reaches(1)).playedAt).toMatch(/^2024-03-22/);
  });

  test("subscribing during a burst of moves ends on the last", async () => {
    const { league, game } = await newGame();
    const [watchers] = await Promise.all([
      Promise.all([watch(league, game), watch(league, game)]),
      game.roll("234 234 234 234"),
    ]);

    for (const watcher of watchers) expect(await watcher.reaches(4)).toEqual({ version: 4 });
  });

  test("a revoked key stops receiving, and another of its role does not", async () => {
    const { league, game } = await newGame();
    const [revoked, kept] = [await league.keyFor("VIEWER"), await league.keyFor("VIEWER")];
    const watchers = [await watch(revoked, game), await watch(kept, game)];
    for (const watcher of watchers) await watcher.reaches(0);
    await league.mutate("revokeAccessKey", { id: revoked.keyId });
    await game.roll("123");

    await watchers[1].reaches(1);
    expect(await watchers[0].refusal()).toMatchObject({ code: "UNAUTHENTICATED" });
    expect(watchers[0].versions).toEqual([0]);
  });

  test("anyone may watch a public league, until it is made private", async () => {
    const { league, game } = await newGame();
    await league.mutate("updateLeague", { leagueId: league.id, isPublic: true });
    const stranger = await watch(rollbook.as(), game);
    await stranger.reaches(0);
    await league.mutate("updateLeague", { leagueId: league.id, isPublic: false });
    await game.roll("123");

    expect(await stranger.refusal()).toMatchObject({ code: "UNAUTHENTICATED" });
    expect(stranger.versions).toEqual([0]);
  });

  test("subscribers with the same query see only what their own role may", async () => {
    const { league, game } = await newGame();
    const selection = "moves { nodes { sentWith { role } } }";
    const viewer = await league.keyFor("VIEWER");
    const watchers = [await watch(league, game, selection), await watch(viewer, game, selection)];
    for (const watcher of watchers) await watcher.reaches(0);
    await game.roll("123");

    for (const [index, client] of [league, viewer].entries()) {
      const query = `{ gameUpdated: game(id: "${game.id}") { version ${selection} } }`;
      const { data } = JSON.parse(await (await client.fetch("POST", "/graphql", { query })).text());
      expect(await watchers[index].reaches(1)).toEqual(data.gameUpdated);
    }
    expect(watchers[0].games.at(-1)).not.toEqual(watchers[1].games.at(-1));
  });

  test("a missing, wrong or foreign key is an error of the operation", async () => {
    const { game } = await newGame();
    const codeFor = async (client) => (await (await watch(client, game)).refusal()).code;

    expect(await codeFor(rollbook.as())).toBe("UNAUTHENTICATED");
    expect(await codeFor(rollbook.as("rb_wrong"))).toBe("UNAUTHENTICATED");
    expect(await codeFor(await rollbook.league())).toBe("NOT_FOUND");
    expect(await codeFor(rollbook.operator)).toBe("FORBIDDEN");
  });

  test("a client that sends its key as it would over HTTP is told where it belongs", async () => {
    const { league, game } = await newGame();
    const connectionParams = { headers: { Authorization: `Bearer ${league.key}` } };
    const watcher = watchOn(await connect(league, { connectionParams }), game.id);

    expect(await watcher.refusal()).toEqual({
      code: "UNAUTHENTICATED",
      message: expect.stringContaining("as `authorization` in `connectionParams`"),
    });
  });

  test("a faulty request gets the code that it would over HTTP, and the connection lives on", async () => {
    const { league, game } = await newGame();
    const socket = await connect(league, { lazy: false, onNonLazyError: () => {} });
    const refusal = (selection, id = game.id) => watchOn(socket, id, selection).refusal();
    const aliases = Array.from({ length: 51 }, (_, index) => `a${index}: id`).join(" ");

    expect(await refusal("{")).toMatchObject({ code: "GRAPHQL_PARSE_FAILED" });
    expect(await refusal("score")).toMatchObject({ code: "GRAPHQL_VALIDATION_FAILED" });
    expect(await refusal("", null)).toMatchObject({ code: "BAD_USER_INPUT" });
    expect(await refusal("", "nul\0")).toMatchObject({ code: "BAD_USER_INPUT" });
    expect(await refusal("", "nonsense")).toMatchObject({ code: "NOT_FOUND" });
    expect((await refusal(aliases)).message).toMatch(/^A query may come to 50 aliases/);
    expect((await refusal("id ".repeat(2001))).message).toMatch(/^A query may hold 2000 tokens/);
    expect((await refusal(" ".repeat(limits.socketRequestBytes))).message).toMatch(
      /^A message to a WebSocket may hold 32768 bytes/,
    );
    await watchOn(socket, game.id).reaches(0);
  });

  test("an answer that outgrows 128 KB ends with a clear error", async () => {
    const { league, game } = await newGame();
    const watcher = await watch(league, game, `moves { nodes { ${"n".repeat(20_000)}: number } }`);
    await watcher.reaches(0);
    await game.roll("234 234 234 234 234 234 234");

    expect(await watcher.refusal()).toEqual({
      code: "LIMIT_EXCEEDED",
      message: expect.stringMatching(/may hold 131072 bytes, and this one needs 14\d{4}\./),
    });
  });

  test("queries and mutations work over the socket too", async () => {
    const { league, game } = await newGame();
    const socket = await connect(league);
    const watcher = watchOn(socket, game.id);
    await watcher.reaches(0);
    const input = `{ gameId: "${game.id}", dice: [1, 2, 3], idempotencyKey: "a" }`;
    const roll = new Watcher(
      socket,
      `mutation { submitRoll(input: ${input}) { move { number } } }`,
    );
    await until(() => roll.isComplete);

    expect(roll.results).toEqual([{ data: { submitRoll: { move: { number: 1 } } } }]);
    await watcher.reaches(1);
  });

  test.each([
    ["is not JSON", ["dice"]],
    ["subscribes first", ['{"type":"subscribe","id":"1","payload":{"query":"{__typename}"}}']],
    ["initialises twice", ['{"type":"connection_init"}', '{"type":"connection_init"}']],
    ["names an operation with NUL", ['{"type":"complete","id":"\\u0000"}']],
  ])("a client that %s is disconnected", async (_, messages) => {
    const { installation } = await rollbook.as().graphql("{ installation { webSocketUrl } }");
    const socket = new WebSocket(installation.webSocketUrl, "graphql-transport-ws");
    await once(socket, "open");
    for (const message of messages) socket.send(message);
    await once(socket, "close");

    expect(socket.readyState).toBe(WebSocket.CLOSED);
  });
}
