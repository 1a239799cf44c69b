import { randomUUID } from "node:crypto";
import { describe, expect, test } from "@jest/globals";
import { moveKinds } from "../../src/games/move-kinds.ts";
import { schema } from "../../src/graphql/schema.ts";
import { startServer } from "../../src/local/server.ts";
import { allRoutes } from "../../src/rest/routes.ts";
import { exportPage } from "../../src/transfer/export.ts";
import { callRoute, outcomeOf, routeNamed } from "../guards/world.ts";
import { Client } from "../support/client.ts";
import { useRollbookWithPeople } from "../support/provider.ts";
import { exportPages } from "../transfer/support.ts";

const rollbook = useRollbookWithPeople();
const mutations = Object.keys(schema.getMutationType().getFields());
const days = { startsOn: "2027-01-01", endsOn: "2027-01-31" };
const once = (key) => ({ "idempotency-key": key });

async function everythingStored() {
  const tables = await rollbook.database.sql(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1",
    [],
  );
  const stored = {};
  for (const { name } of tables) {
    const rows = await rollbook.database.sql(
      `SELECT t::text AS row FROM "${name}" t ORDER BY 1`,
      [],
    );
    stored[name] = rows.map(({ row }) => row);
  }
  return stored;
}

/** All that a league holds, which its export shows, and how long its change feed is. */
async function contentsAndFeed(leagueId) {
  const { database } = rollbook;
  const { page } = await exportPage(database, leagueId).catch(() => ({ page: null }));
  const changes = await database.prisma.change.count({ where: { leagueId } });
  return { contents: JSON.stringify(page), changes };
}

async function newSeason(league) {
  return (await league.post(`${league.path}/seasons`, { name: "January", ...days })).season.id;
}

const DOOR_PRIZE = { buyInCents: 0, prizes: [{ kind: "BY_HAND", name: "Door" }] };

/** An event whose first stage is over. Both it and its game have a door prize. */
async function newEvent(league) {
  const { event } = await league.post(`${league.path}/events`, {
    name: "Cup",
    day: "2026-06-06",
    prizePlan: DOOR_PRIZE,
  });
  const { id: gameId } = await league.buncoWonBy("Ann Bea", { eventId: event.id });
  await league.mutate("setGamePrizes", { gameId, prizePlan: DOOR_PRIZE });
  return { id: event.id, gameId };
}

const onEvent =
  (field, input = () => ({})) =>
  async (league) => ({ [field]: (await newEvent(league))[field], ...input(league) });
const toAnn = ({ ids }) => ({ prize: 0, playerIds: [ids.Ann] });

async function deletedExport(league) {
  const [page] = await exportPages(league);
  await league.mutate("deleteLeague", { leagueId: league.id, name: "Tuesdays" });
  return page;
}

async function begunImport(league) {
  await rollbook.operator.post("/v1/imports", { page: await deletedExport(league) });
  return { leagueId: league.id };
}

const inLeague =
  (input = {}) =>
  ({ id }) => ({ leagueId: id, ...input });
const withCards =
  (field, scores) =>
  ({ id, ids }) => ({
    leagueId: id,
    playedOn: "2026-03-05",
    cards: [ids.Ann, ids.Bea].map((playerId, seat) => ({ playerId, [field]: scores[seat] })),
  });
const start = (league) => ({ leagueId: league.id, playerIds: league.idsOf() });

/** An input that succeeds, for each write that is not a move. */
const OPERATOR_WRITES = {
  createLeague: () => ({ name: "Fridays", timeZone: "UTC" }),
  replaceOrganizerKey: inLeague(),
  importLeaguePage: async (league) => ({ page: await deletedExport(league) }),
  finishLeagueImport: begunImport,
  abandonLeagueImport: begunImport,
};
const newInvitation = (league) => league.post(`${league.path}/invitations`, { role: "VIEWER" });
const newMember = async (league) => ({ id: (await rollbook.member(league, "VIEWER")).memberId });
/** These are sent by a member of the league. */
const PERSON_WRITES = {
  acceptInvitation: async () => ({ secret: (await newInvitation(await rollbook.league())).secret }),
  leaveLeague: inLeague(),
  deleteAccount: () => ({}),
};
const WRITES = {
  ...OPERATOR_WRITES,
  ...PERSON_WRITES,
  createInvitation: inLeague({ role: "VIEWER" }),
  revokeInvitation: async (league) => ({ id: (await newInvitation(league)).invitation.id }),
  updateMember: async (league) => ({ ...(await newMember(league)), role: "SCOREKEEPER" }),
  removeMember: newMember,
  updateLeague: inLeague({ name: "Mondays" }),
  deleteLeague: inLeague({ name: "Tuesdays" }),
  createAccessKey: inLeague({ role: "VIEWER" }),
  updateAccessKey: async (league) => ({ id: (await league.keyFor("VIEWER")).keyId, label: "Hall" }),
  revokeAccessKey: async (league) => {
    await league.keyFor("ORGANIZER");
    return { id: (await league.get("/v1/viewer")).keyId };
  },
  addPlayers: inLeague({ names: ["Cat"] }),
  updatePlayer: ({ ids }) => ({ id: ids.Ann, name: "Anne" }),
  erasePlayer: ({ ids }) => ({ id: ids.Ann }),
  mergePlayers: ({ ids }) => ({ id: ids.Ann, duplicateId: ids.Bea }),
  createSeason: inLeague({ name: "January", ...days }),
  updateSeason: async (league) => ({ id: await newSeason(league), name: "Winter" }),
  deleteSeason: async (league) => ({ id: await newSeason(league) }),
  createEvent: inLeague({ name: "Cup", day: "2027-06-06" }),
  updateEvent: onEvent("id", () => ({ name: "Final" })),
  deleteEvent: onEvent("id"),
  placeGame: onEvent("gameId"),
  drawHeats: onEvent("id", (league) => ({
    kind: "FARKLE",
    playerIds: league.idsOf(),
    heatSize: 2,
    stage: 2,
  })),
  advanceEvent: onEvent("id", () => ({ stage: 1, places: 2 })),
  setGamePrizes: onEvent("gameId", () => ({ prizePlan: { ...DOOR_PRIZE, buyInCents: 5 } })),
  awardGamePrize: onEvent("gameId", toAnn),
  awardEventPrize: onEvent("id", toAnn),
  updateGame: async (league) => ({ id: (await league.bunco()).id, externalId: "night-1" }),
  startBuncoGame: start,
  startFarkleGame: start,
  recordBuncoGame: withCards("wins", [4, 2]),
  recordFarkleGame: withCards("total", [10_000, 500]),
  importRoster: inLeague({ csv: "Name\nCat" }),
  importResults: inLeague({
    kind: "BUNCO",
    csv: "Date,Player,Wins\n2025-03-05,Ann,4\n2025-03-05,Cat,2",
  }),
  undoSheetImport: async (league) => {
    const input = { leagueId: league.id, csv: "Name\nCat" };
    return { id: (await league.mutate("importRoster", input, "importId")).importId };
  },
  verifyLeague: inLeague({ rebuild: true }),
};

function callerFor(name, league) {
  if (name in PERSON_WRITES) return rollbook.member(league, "VIEWER");
  return name in OPERATOR_WRITES ? rollbook.operator : league;
}

test("every mutation takes an idempotency key, and is tried here or among the moves", () => {
  const lacking = Object.values(schema.getMutationType().getFields()).filter(
    ({ args: [input] }) => !("idempotencyKey" in input.type.ofType.getFields()),
  );
  expect(lacking).toEqual([]);
  expect(mutations.toSorted()).toEqual(
    [...Object.keys({ ...WRITES, ...moveKinds }), "submitMoves"].sort(),
  );
});

test("every route but a GET or a query takes the Idempotency-Key header", async () => {
  const { paths } = await rollbook.as().get("/openapi.json");
  const lacking = allRoutes.filter(
    ({ method, path, name }) =>
      method !== "GET" &&
      !(name in schema.getQueryType().getFields()) &&
      !paths[`/v1${path}`][method.toLowerCase()].parameters.some(
        (each) => each.name === "Idempotency-Key",
      ),
  );
  expect(lacking.map(({ name }) => name)).toEqual([]);
});

describe("a write that is sent several times", () => {
  test.each(Object.keys(WRITES))(
    "%s counts once, always gets the first answer, and is in the change feed",
    async (name) => {
      const league = await rollbook.league();
      const input = { ...(await WRITES[name](league)), idempotencyKey: randomUUID() };
      const caller = await callerFor(name, league);
      const send = async () => {
        const { code, status, body } = await outcomeOf(callRoute(caller, routeNamed[name], input));
        return { code, status, body };
      };
      const before = await contentsAndFeed(league.id);
      const [first, ...simultaneous] = await Promise.all([send(), send(), send()]);
      expect(first).toMatchObject({ code: "OK" });
      expect(simultaneous).toEqual([first, first]);
      const after = await contentsAndFeed(league.id);
      expect(after.changes !== before.changes).toBe(after.contents !== before.contents);

      const stored = await everythingStored();
      expect(await send()).toEqual(first);
      // REST sends a spreadsheet as a file.
      const { csv, ...others } = input;
      await caller.mutate(name, csv ? { ...others, file: btoa(csv) } : input);
      expect(await everythingStored()).toEqual(stored);
    },
  );
});

test("a repeat's secret works, though none is stored in clear", async () => {
  const create = () =>
    rollbook.operator.post("/v1/leagues", { name: "Once", timeZone: "UTC" }, once("new"));
  await create();
  const { league, organizerKey } = await create();
  expect(await rollbook.as(organizerKey).get("/v1/viewer")).toMatchObject({ league });
  expect(await rollbook.database.prisma.league.count({ where: { name: "Once" } })).toBe(1);
  const stored = JSON.stringify(await everythingStored());
  expect(stored).not.toContain(organizerKey);
  expect(stored).not.toContain(Buffer.from(organizerKey).toString("hex"));
});

test("an idempotency key is its caller's alone, and belongs to one request", async () => {
  const league = await rollbook.league();
  const organizer = await league.keyFor("ORGANIZER");
  const issue = (client, role = "VIEWER") =>
    client.post(`${league.path}/keys`, { role }, once("key"));
  const { secret } = await issue(organizer);

  await expect(issue(organizer, "ORGANIZER")).rejects.toMatchObject({
    code: "IDEMPOTENCY_KEY_REUSED",
  });
  await expect(issue(await league.keyFor("SCOREKEEPER"))).rejects.toMatchObject({
    code: "FORBIDDEN",
  });
  await expect(issue(rollbook.as())).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  expect((await issue(league)).secret).not.toBe(secret);
  await league.rest("DELETE", `/v1/keys/${organizer.keyId}`);
  await expect(issue(organizer)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
});

test("a refusal or a dry run leaves its key free", async () => {
  const league = await rollbook.league();
  const add = (name) => league.post(`${league.path}/players`, { names: [name] }, once("add"));
  await expect(add("Ann")).rejects.toMatchObject({ code: "NAME_TAKEN" });
  expect((await add("Cat")).players).toHaveLength(1);

  const input = { leagueId: league.id, csv: "Name\nDot", idempotencyKey: "roster" };
  await league.mutate("importRoster", { ...input, dryRun: true });
  expect(await league.mutate("importRoster", input, "dryRun newPlayers")).toEqual({
    dryRun: false,
    newPlayers: ["Dot"],
  });
});

test("a late repeat neither brings back an erased name nor confirms a guess at it", async () => {
  const league = await rollbook.league();
  const add = (name) => league.post(`${league.path}/players`, { names: [name] }, once("add"));
  const { players } = await add("Zelda");
  await league.mutate("erasePlayer", { id: players[0].id });
  const [right, wrong] = [await add("Zelda").catch(String), await add("Zoe").catch(String)];
  expect(right).toContain("was carried out");
  expect(wrong).toBe(right);
  expect((await league.get(`${league.path}/players`)).nodes).toHaveLength(2);
});

test("a repeat does not count twice after the operator's key has changed", async () => {
  const league = await rollbook.league();
  const create = (client) =>
    client.post(`${league.path}/seasons`, { name: "January", ...days }, once("january"));
  await create(league);
  const restarted = await startServer(
    { database: rollbook.database, operatorKey: randomUUID(), log: () => {} },
    { host: "127.0.0.1", port: 0, rateLimit: 0, publicDir: "" },
  );
  const repeat = create(new Client(`http://127.0.0.1:${restarted.port}`, league.key));
  await expect(repeat.finally(() => restarted.close())).rejects.toMatchObject({ code: "CONFLICT" });
  expect(await league.get(`${league.path}/seasons`)).toHaveLength(1);
});

test("a stored move that is sent again after its player was merged gets the stored move", async () => {
  const league = await rollbook.league("Ann Bea Cat Beatrice Cathy");
  const { Bea, Cat, Beatrice, Cathy } = league.ids;
  const game = await league.farkle({ playerIds: league.idsOf("Ann Bea"), firstPlayerId: Bea });
  const moves = [
    { enterTurnTotal: { points: 600, playerId: Bea, idempotencyKey: "turn" } },
    { joinGame: { playerId: Cat, idempotencyKey: "join" } },
  ];
  await league.post(`/v1/games/${game.id}/moves`, { moves });
  await league.mutate("mergePlayers", { id: Beatrice, duplicateId: Bea });
  await league.mutate("mergePlayers", { id: Cathy, duplicateId: Cat });

  expect(await league.post(`/v1/games/${game.id}/moves`, { moves })).toMatchObject({
    accepted: 2,
    moves: [{ player: { name: "Beatrice" } }, { player: { name: "Cathy" } }],
    game: { version: 2 },
  });
  for (const other of [{ points: 650 }, { playerId: league.ids.Ann }]) {
    await expect(
      game.move("enterTurnTotal", { ...moves[0].enterTurnTotal, ...other }),
    ).rejects.toMatchObject({ code: "IDEMPOTENCY_KEY_REUSED" });
  }
});
