import { afterEach, expect, test } from "@jest/globals";
import { OfflineGames, Rollbook } from "rollbook/client";
import { WebSocket } from "ws";
import { MemoryStorage } from "../offline/memory-storage.ts";
import { startProxy } from "../support/proxy.ts";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const cleanups = [];
afterEach(() => {
  for (const cleanup of cleanups.splice(0).reverse()) cleanup();
});

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
}

function listen({ url, key }, options, ...call) {
  const heard = { updates: [], errors: [] };
  cleanups.push(
    new Rollbook({ url, key, ...options }).subscribe(...call, {
      onUpdate: (update) => heard.updates.push(update),
      onError: (error) => heard.errors.push(error.code),
    }),
  );
  return heard;
}

/** Only sockets go through it, since the client is told that the server has them there. */
async function socketProxy() {
  const proxy = await startProxy(rollbook.url);
  cleanups.push(proxy.close);
  const installation = { webSocketUrl: `${proxy.url.replace("http", "ws")}graphql` };
  return { proxy, fetch: async () => Response.json({ data: { installation } }) };
}

/** As on Lambda, each update is followed by the one before it, and then by itself again. */
class StutteringSocket extends WebSocket {
  #previous;
  emit(event, ...args) {
    if (event !== "message" || !`${args[0]}`.includes('"next"')) return super.emit(event, ...args);
    for (const each of [args, this.#previous ?? args, args]) super.emit(event, ...each);
    this.#previous = args;
    return true;
  }
}

const CHANGES = { changes: { nodes: { player: { name: true } } } };
const namesIn = (updates) =>
  updates.flatMap(({ changes }) => changes.nodes).map(({ player }) => player.name);

test("leagueUpdated misses no change while its connection is down, or too slow to open", async () => {
  const league = await rollbook.league();
  const { proxy, fetch } = await socketProxy();
  const { updates, errors } = listen(
    league,
    { fetch, timeoutMs: 1000 },
    "leagueUpdated",
    { leagueId: league.id },
    CHANGES,
  );
  await until(() => updates.length > 0);
  errors.length = 0;
  proxy.silence();
  proxy.cut();
  await league.add("Cat");
  await until(() => errors.length >= 2);
  proxy.heal();
  await league.add("Dot");
  await until(() => namesIn(updates).includes("Dot"));
  expect([namesIn(updates), errors[0], errors[1]]).toEqual([["Cat", "Dot"], "OFFLINE", "OFFLINE"]);
});

test("a change that comes twice is passed on once, and a game never goes back", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  const options = { WebSocket: StutteringSocket };
  const feed = listen(league, options, "leagueUpdated", { leagueId: league.id }, CHANGES).updates;
  const states = listen(
    league,
    options,
    "gameUpdated",
    { gameId: game.id },
    { status: true },
  ).updates;
  await until(() => feed.length > 0 && states.length > 0);
  for (const name of ["Cat", "Dot"]) {
    await league.add(name);
    await until(() => namesIn(feed).includes(name));
  }
  await game.roll("236");
  await until(() => states.at(-1).version === 1);
  expect(namesIn(feed)).toEqual(["Cat", "Dot"]);
  expect(states.map(({ version }) => version).join("")).toMatch(/^0+1+$/);
});

test("a refusal ends a subscription, unless there is a fresh token to go on with", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  const viewer = await league.keyFor("VIEWER");
  let token = viewer.key;
  const call = ["gameUpdated", { gameId: game.id }, { version: true }];
  const fixed = listen(viewer, {}, ...call);
  const renewed = listen(viewer, { key: () => token }, ...call);
  await until(() => fixed.updates.length > 0 && renewed.updates.length > 0);
  token = league.key;
  await league.mutate("revokeAccessKey", { id: viewer.keyId });
  await game.roll("236");
  await until(() => fixed.errors.length > 0 && renewed.updates.at(-1).version === 1);
  expect([fixed, renewed.errors]).toEqual([
    { updates: [{ version: 0 }], errors: ["UNAUTHENTICATED"] },
    [],
  ]);
});

async function openSession(league, game, options = {}) {
  const games = new OfflineGames(
    new Rollbook({ url: league.url, key: league.key, ...options }),
    new MemoryStorage(),
  );
  cleanups.push(() => games.close());
  const session = games.open(league.id, game.id);
  session.watch();
  await until(() => session.projection?.hasLog);
  return session;
}

test("bare rolls that two devices both enter count once", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  const sessions = [await openSession(league, game), await openSession(league, game)];
  for (const session of sessions) {
    for (const dice of [
      [2, 3, 6],
      [1, 1, 4],
    ])
      session.play({ kind: "ROLL", dice });
    expect(session.unsent.map(({ words }) => words)).toEqual([
      "Ann rolled 2-3-6",
      "Bea rolled 1-1-4",
    ]);
  }
  await until(() => sessions.every(({ unsent }) => unsent.length === 0));
  expect(sessions.map(({ saved, setAside }) => [saved.version, setAside.left])).toEqual([
    [2, []],
    [2, []],
  ]);
});

test("an undo that names a move takes back no other", async () => {
  const league = await rollbook.league();
  const session = await openSession(league, await league.farkle());
  for (const points of [500, 600]) session.play({ kind: "TURN_TOTAL", points });
  expect(() => session.play({ kind: "UNDO", moveNumber: 1 })).toThrow("moved on");
  session.play({ kind: "UNDO", moveNumber: 2 });
  expect(session.unsent.map(({ move }) => move.points)).toEqual([500]);
  await until(() => session.unsent.length === 0);
});

test("moves wait while there is no good token, and go once there is", async () => {
  const league = await rollbook.league();
  let key = () => league.key;
  const session = await openSession(league, await league.farkle(), { key: () => key() });
  key = () => Promise.reject(new Error("The provider is down."));
  session.play({ kind: "TURN_TOTAL", points: 500 });
  await until(() => session.trouble?.message === "The provider is down.");
  key = () => "expired";
  await until(() => session.trouble?.code === "UNAUTHENTICATED");
  key = () => league.key;
  await until(() => session.unsent.length === 0);
  expect([session.saved.version, session.setAside.left]).toEqual([1, []]);
});

test("send waits for an attempt that is already under way", async () => {
  const league = await rollbook.league();
  const session = await openSession(league, await league.farkle());
  session.play({ kind: "TURN_TOTAL", points: 500 });
  await session.send();
  expect([session.unsent, session.saved.version]).toEqual([[], 1]);
});

test("moves go with a new key that comes while the old one is being refused", async () => {
  const league = await rollbook.league();
  const game = await league.farkle();
  let { key } = league;
  const games = new OfflineGames(() => new Rollbook({ url: league.url, key }), new MemoryStorage());
  cleanups.push(() => games.close());
  const session = games.open(league.id, game.id);
  const stop = session.watch();
  await until(() => session.projection?.hasLog);
  stop();

  key = "revoked";
  session.play({ kind: "TURN_TOTAL", points: 500 });
  key = league.key;
  await games.send();
  await until(() => session.unsent.length === 0);
  expect(session.saved.version).toBe(1);
}, 10_000);

test("a game that is being watched is followed with a new key", async () => {
  const league = await rollbook.league();
  const game = await league.farkle();
  const first = await league.keyFor("SCOREKEEPER");
  let { key } = first;
  const games = new OfflineGames(() => new Rollbook({ url: league.url, key }), new MemoryStorage());
  cleanups.push(() => games.close());
  const session = games.open(league.id, game.id);
  session.watch();
  await until(() => session.projection?.hasLog);

  await league.mutate("revokeAccessKey", { id: first.keyId });
  await game.move("enterTurnTotal", { points: 500 });
  await until(() => session.trouble?.code === "UNAUTHENTICATED");
  key = league.key;
  await until(() => session.saved.version === 1);
  expect(session.trouble).toBeUndefined();
}, 20_000);

test("a phone that follows one table learns of a merge at another", async () => {
  const league = await rollbook.league("Ann Bea Cat Dot Eve Flo Gil Hal");
  const game = await league.bunco({ rules: { preset: "CLUB" } });
  await league.add("Zoe");
  const games = new OfflineGames(new Rollbook(league), new MemoryStorage());
  cleanups.push(() => games.close());
  const session = games.open(league.id, game.id);
  session.watch({ onlyTable: 1 });
  await until(() => session.projection?.hasLog);
  await game.roll("114", { table: 1 });
  await until(() => session.saved.version === 1);

  const { book, players } = session.projection;
  const { player } = book.board().tables[1].seats[0];
  await league.mutate("mergePlayers", { id: league.ids.Zoe, duplicateId: players[player].id });
  await until(() => session.projection.players[player].id === league.ids.Zoe);
  expect(session.projection.names[player]).toBe("Zoe");
});

test("leagueUpdated misses no change that is selected under another name, and repeats no edge", async () => {
  const league = await rollbook.league();
  const { proxy, fetch } = await socketProxy();
  const { updates } = listen(
    league,
    { fetch, WebSocket: StutteringSocket },
    "leagueUpdated",
    { leagueId: league.id },
    { "news: changes": { edges: { node: { player: { name: true } } } } },
  );
  const names = () => updates.flatMap(({ news }) => news.edges).map(({ node }) => node.player.name);
  await until(() => updates.length > 0);
  proxy.cut();
  await league.add("Cat");
  const before = updates.length;
  await until(() => updates.length > before);
  await league.add("Dot");
  await until(() => names().includes("Dot"));
  expect(names()).toEqual(["Cat", "Dot"]);
});
