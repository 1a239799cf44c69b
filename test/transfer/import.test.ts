import { randomUUID } from "node:crypto";
import { beforeAll, expect, jest, test } from "@jest/globals";
import { limits } from "../../src/limits.ts";
import type { Page } from "../../src/transfer/format.ts";
import { type TestLeague, useRollbook } from "../support/rollbook.ts";
import { exportPages, importPages, importRoster, longGame, refusal } from "./support.ts";

const here = useRollbook();
const there = useRollbook();
const send = (page) => there.operator.post("/v1/imports", { page });
const finish = ({ leagueId }) => there.operator.post(`/v1/imports/${leagueId}/finish`);
const abandon = ({ leagueId }) => there.operator.rest("DELETE", `/v1/imports/${leagueId}`);

let long: TestLeague;
let pages: Page[];
beforeAll(async () => {
  long = await here.league("Ann Bea");
  await long.rest("PATCH", long.path, { isPublic: true });
  await long.buncoWonBy("Ann Bea");
  await longGame(long, 8000);
  await long.buncoWonBy("Bea Ann");
  pages = await exportPages(long);
}, 60_000);

async function smallExport() {
  const league = await here.league("Ann Bea");
  await league.post(`${league.path}/seasons`, {
    name: "All",
    startsOn: "2000-01-01",
    endsOn: "2100-01-01",
  });
  await league.buncoWonBy("Ann Bea");
  return (await exportPages(league))[0];
}

test("a log that outgrows a page spans several, each small enough to send back", async () => {
  expect(pages.map(({ games, earlyMoves }) => [games.length, Boolean(earlyMoves)])).toEqual([
    [1, false],
    [0, true],
    [0, true],
    [2, false],
  ]);
  for (const page of pages)
    expect(JSON.stringify(page).length).toBeLessThan(limits.bodyBytes * 0.6);
  expect(await exportPages(long)).toEqual(pages);
});

test("pages may be repeated but not skipped, and the league is hidden until the finish", async () => {
  const [first, second, third, last] = pages;
  const { leagueId } = first;
  await expect(send(second)).rejects.toMatchObject(refusal("NOT_FOUND", "Send page 1 first"));
  expect(await send(first)).toEqual({ leagueId, nextPage: 2 });
  await expect(send(third)).rejects.toMatchObject(refusal("CONFLICT", "before page 2"));
  await expect(send({ ...second, follows: randomUUID() })).rejects.toMatchObject(
    refusal("CONFLICT", "different exports"),
  );
  await expect(send({ ...first, games: [] })).rejects.toMatchObject(
    refusal("CONFLICT", "a different page 1"),
  );
  await send(second);
  expect(await send(first)).toEqual({ leagueId, nextPage: 3 });
  await expect(finish(first)).rejects.toMatchObject(refusal("CONFLICT", "Send page 3"));
  await expect(send({ ...third, earlyMoves: undefined })).rejects.toMatchObject(
    refusal("BAD_USER_INPUT", "breaks off"),
  );
  await Promise.all([send(third), send(third)]);
  expect(await send(last)).toEqual({ leagueId, nextPage: null });
  await expect(send({ ...last, number: 5 })).rejects.toMatchObject(
    refusal("CONFLICT", "was the last"),
  );

  expect((await there.operator.get("/v1/leagues")).nodes).toEqual([]);
  expect((await there.operator.get("/v1/imports")).nodes).toEqual([
    { leagueId, name: "Tuesdays", pages: 4 },
  ]);
  for (const path of [long.path, `/v1/games/${first.games[0].id}`, `/v1/players/${long.ids.Ann}`]) {
    await expect(there.as().get(path)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  }
  await expect(there.operator.post(`${long.path}/organizer-key`)).rejects.toMatchObject({
    code: "NOT_FOUND",
  });

  const copy = await importPages(there, pages);
  expect(await exportPages(copy)).toEqual(pages);
  expect((await there.as().get(long.path)).name).toBe("Tuesdays");
  for (const again of [send, finish, abandon]) {
    await expect(again(first)).rejects.toMatchObject(refusal("CONFLICT", "already here"));
  }
}, 60_000);

test("a roster may span pages too", async () => {
  const league = await here.league("Ann Bea");
  const names = [...Array(3000).keys()].map((number) => `${number}${"名".repeat(96)}`);
  await importRoster(league, ["Name", ...names].join("\n"));
  await league.buncoWonBy("Ann Bea");
  const exported = await exportPages(league);
  expect(exported.map(({ games }) => games.length)).toEqual([0, 1]);
  expect(exported.flatMap(({ players }) => players)).toHaveLength(3002);
  expect(await exportPages(await importPages(there, exported))).toEqual(exported);
}, 60_000);

test("an abandoned import leaves nothing, and can be made again, here through GraphQL", async () => {
  const page = await smallExport();
  await send(page);
  expect(await abandon(page)).toEqual({ isDone: true });
  await expect(finish(page)).rejects.toMatchObject({ code: "NOT_FOUND" });
  await there.operator.mutate("importLeaguePage", { page });
  const { leagueId } = page;
  const { organizerKey } = await there.operator.mutate(
    "finishLeagueImport",
    { leagueId },
    "organizerKey",
  );
  const { exportLeague } = await there
    .as(organizerKey)
    .graphql(`{ exportLeague(leagueId: "${leagueId}") { page nextCursor } }`);
  expect(exportLeague).toEqual({ page, nextCursor: null });
});

test("play may go on during an export, and a change of players stops it", async () => {
  const league = await here.league("Ann Bea");
  const game = await longGame(league, 4000);
  const get = (after?) => league.get(`${league.path}/export${after ? `?after=${after}` : ""}`);
  const first = await get();
  const second = await get(first.nextCursor);
  await game.move("enterTurnTotal", { points: 600 });
  await game.move("endGameEarly");
  const third = await get(second.nextCursor);
  const copy = await importPages(there, [first.page, second.page, third.page]);
  expect(await copy.standings("FARKLE")).toEqual(await league.standings("FARKLE"));

  await league.add("Cat");
  await expect(get(second.nextCursor)).rejects.toMatchObject(refusal("CONFLICT", "has changed"));
  const { nextCursor } = await get();
  await league.rest("PATCH", `/v1/players/${league.ids.Ann}`, { name: "Annie" });
  await expect(get(nextCursor)).rejects.toMatchObject(refusal("CONFLICT", "has changed"));
}, 60_000);

test.each([
  ["prizes", (league) => ({ prize: 0, playerIds: league.idsOf("Ann") })],
  ["advance", () => ({ stage: 1, places: 2 })],
])("an export starts again after a cup's %s", async (route, bodyFor) => {
  const league = await here.league("Ann Bea");
  const { event } = await league.post(`${league.path}/events`, {
    name: "Cup",
    day: "2026-06-06",
    prizePlan: { buyInCents: 100, prizes: [{ kind: "BY_HAND", name: "Door prize" }] },
  });
  await league.buncoWonBy("Ann Bea", { eventId: event.id });
  const limit = jest.replaceProperty(limits, "exportPageBytes", 1000);
  const { nextCursor } = await league.get(`${league.path}/export`).finally(() => limit.restore());

  await league.post(`/v1/events/${event.id}/${route}`, bodyFor(league));
  await expect(league.get(`${league.path}/export?after=${nextCursor}`)).rejects.toMatchObject(
    refusal("CONFLICT", "has changed"),
  );
});

test("an import cannot reach into another league", async () => {
  const theirs = await smallExport();
  const victim = await importPages(there, [theirs]);
  const standings = await victim.standings();
  const page = await smallExport();
  const swapping = (mine, other) => send(JSON.parse(JSON.stringify(page).replaceAll(mine, other)));
  const seasonOf = ({ league }) => league.seasons[0].id;
  for (const [mine, other] of [
    [page.players[0].id, theirs.players[0].id],
    [page.games[0].id, theirs.games[0].id],
    [seasonOf(page), seasonOf(theirs)],
    [seasonOf(page), theirs.leagueId],
    [page.leagueId, seasonOf(theirs)],
  ]) {
    await expect(swapping(mine, other)).rejects.toMatchObject(refusal("CONFLICT", other));
  }
  page.games[0].playerIds[0] = theirs.players[0].id;
  await expect(send(page)).rejects.toMatchObject(refusal("BAD_USER_INPUT", "has no player"));
  expect(await exportPages(victim)).toEqual([theirs]);
  expect(await victim.standings()).toEqual(standings);
});

const deep = JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`);

test.each([
  ["format 99", (page) => Object.assign(page, { format: 99, more: 1 })],
  ["no `format`", (page) => delete page.format],
  ["has no field", (page) => Object.assign(page, { keys: [] })],
  ["`league` belongs on page 1", (page) => delete page.league],
  ["IANA", (page) => Object.assign(page.league, { timeZone: "Mars" })],
  ["cannot end on", (page) => Object.assign(page.league.seasons[0], { endsOn: "1999-01-01" })],
  ["control characters", (page) => Object.assign(page.players[0], { name: "A\0" })],
  ["is the same name as", (page) => Object.assign(page.players[0], { name: "BEA" })],
  ["is used twice", (page, game) => page.games.push(game)],
  [
    "repeats a game's idempotency key",
    (page, game) => page.games.push({ ...game, id: randomUUID() }),
  ],
  ["revision 99", (_, game) => Object.assign(game.setup, { revision: 99 })],
  ["sets must be", (_, game) => Object.assign(game.setup.rules, { sets: 1e6 })],
  ["lists 1 players, but 2", (_, game) => game.playerIds.pop()],
  ["Move 3 is missing", (_, game) => game.moves.splice(2, 1)],
  [
    "Move 7 is refused",
    (_, game) => game.moves.push({ ...game.moves[0], number: 7, idempotencyKey: "7" }),
  ],
  ["is used twice", (_, game) => Object.assign(game.moves[1], game.moves[0], { number: 2 })],
  ["a kind of move", (_, game) => Object.assign(game.moves[0].move, { kind: "CHEAT" })],
  ["not among its", (_, game) => Object.assign(game.moves[0].move, { playerId: "nobody" })],
  ["JSON may be nested", (_, game) => Object.assign(game.moves[0].move, { dice: deep })],
  ["must be an instant", (_, game) => Object.assign(game.moves[0], { madeAt: "2024-02-30" })],
])("a damaged export is refused, and stores nothing: %s", async (message, damage) => {
  const page = await smallExport();
  damage(page, page.games[0]);
  await expect(send(page)).rejects.toThrow(message);
  await expect(finish(page)).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("only an organizer exports, and only the operator imports", async () => {
  const scorekeeper = await long.keyFor("SCOREKEEPER");
  for (const client of [scorekeeper, here.operator]) {
    await expect(client.get(`${long.path}/export`)).rejects.toMatchObject({ code: "FORBIDDEN" });
  }
  await expect(long.post("/v1/imports", { page: pages[0] })).rejects.toMatchObject({
    code: "FORBIDDEN",
  });
});
