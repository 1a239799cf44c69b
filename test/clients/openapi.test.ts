import { beforeAll, expect, test } from "@jest/globals";
import { Validator } from "@seriousme/openapi-schema-validator";
import { useRollbookWithPeople } from "../support/provider.ts";
import { DocumentedApi } from "./documented.ts";

const rollbook = useRollbookWithPeople();
let document = {};
beforeAll(async () => {
  document = await rollbook.as().get("/openapi.json");
});

test("the document is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
});

test("generators find a name for every object and enum, and a discriminator on every union", () => {
  const { schemas } = document.components;
  const faults = [];
  JSON.stringify(document, (key, node) => {
    const needsName = node?.type === "object" || node?.enum || node?.oneOf;
    if (needsName && schemas[key] !== node) faults.push(node);
    if (node?.oneOf && !node.discriminator) faults.push(node);
    return node;
  });
  expect(faults).toEqual([]);
  expect(schemas.Game.discriminator.mapping.FARKLE).toBe("#/components/schemas/FarkleGame");
  expect(schemas.BuncoMark.properties.points).toMatchObject({
    type: ["integer", "null"],
    format: "int32",
  });
  expect(Object.keys(schemas).filter((name) => name in globalThis)).toEqual([]);
});

test("every route answers as the document says", async () => {
  const api = new DocumentedApi(document);
  const operator = (name, input?) => api.call(rollbook.operator, name, input);
  const { league, organizerKey } = await operator("createLeague");
  const organizer = rollbook.as(organizerKey);
  const on =
    ({ id }) =>
    (name, input?) =>
      api.call(organizer, name, { id, ...input });
  const inLeague = on(league);

  for (const name of ["getInstallation", "getViewer", "farkleScore", "farkleOdds"]) {
    await api.call(rollbook.as(), name);
    await api.call(organizer, name);
  }
  await api.call(rollbook.as(), "getLeague", { id: league.id }, /^401/);
  await api.call(organizer, "getGame", { id: "none" }, /^404/);

  const prizePlan = { buyInCents: 500, prizes: [{ kind: "MOST_WINS", percent: 100 }] };
  await inLeague("updateLeague", { prizePlan });
  const year = { name: "Ever", startsOn: "2000-01-01", endsOn: "2100-01-01" };
  const { season } = await inLeague("createSeason", year);
  const { accessKey } = await inLeague("createAccessKey", { role: "VIEWER" });
  await on(accessKey)("updateAccessKey", { label: "Hall" });
  await on(accessKey)("revokeAccessKey");
  const { players } = await inLeague("addPlayers", { names: [..."ABCDEFGHI"] });
  const ids = players.map(({ id }) => id);

  await comeAndGo(api, inLeague, on, league, ids);
  await playBunco(inLeague, on, ids);
  await playFarkle(inLeague, on, ids);
  await holdCup(inLeague, on, ids);
  await inLeague("importRoster", { csv: "Name\nZoe\n" });
  const csv = "Date,Player,Wins\n2020-01-31,A,4\n2020-01-31,B,2\n";
  await inLeague("inspectSheet", { csv });
  const { importId } = await inLeague("importResults", { kind: "BUNCO", csv });
  await inLeague("listSheetImports");
  await on({ id: importId })("undoSheetImport");

  const first = on(players[0]);
  for (const kind of ["BUNCO", "FARKLE"]) {
    for (const name of ["listStandings", "listAwards", "getStandingsCsv", "getResultsCsv"]) {
      await inLeague(name, { kind });
    }
    await first("getPlayerStanding", { kind });
  }
  const reads =
    "getLeague getSettings listChanges listRecords listAccessKeys listPlayers listSeasons listGames listEvents getWinnings";
  for (const name of [...reads.split(" "), "verifyLeague"]) await inLeague(name);
  for (const name of ["getPlayer", "listPlayerResults", "getPlayerWinnings"]) await first(name);
  await first("getHeadToHead", { opponentId: ids[1] });
  await first("updatePlayer", { name: "Ann", externalId: "ann" });
  for (const name of ["getPlayerPermissions", "countPlayerResults"]) await first(name);
  await inLeague("countGames", { playerId: ids[0], from: "2026-01-01" });
  for (const externalId of ["ann", "night", "none"]) {
    await inLeague("getPlayerByExternalId", { externalId });
    await inLeague("getGameByExternalId", { externalId });
  }
  await first("mergePlayers", { duplicateId: ids[8] });
  await first("erasePlayer");
  await on(season)("updateSeason", { name: "Always" });
  await on(season)("deleteSeason");

  const parts = [await inLeague("exportLeague")];
  while (parts.at(-1).nextCursor) {
    parts.push(await inLeague("exportLeague", { after: parts.at(-1).nextCursor }));
  }
  await operator("replaceOrganizerKey", { id: league.id }).then(({ secret }) =>
    api.call(rollbook.as(secret), "deleteLeague", { id: league.id, name: league.name }),
  );
  const { leagueId: id } = await operator("importLeaguePage", { page: parts[0].page });
  await operator("listLeagueImports");
  await operator("abandonLeagueImport", { id });
  for (const { page } of parts) await operator("importLeaguePage", { page });
  await operator("finishLeagueImport", { id });
  await operator("listLeagues");

  expect([...api.uncalled]).toEqual([]);
});

async function comeAndGo(api, inLeague, on, league, [playerId]) {
  const person = await rollbook.person();
  const { secret, invitation } = await inLeague("createInvitation", { uses: 3 });
  const join = async () => (await api.call(person, "acceptInvitation", { secret })).membership;
  await api.call(person, "getMe");
  await api.call(rollbook.as(), "getMe");
  const member = on(await join());
  await member("updateMember", { playerId });
  await api.call(person, "listMemberships");
  for (const name of ["listMembers", "listInvitations"]) await inLeague(name);
  await member("removeMember");
  await join();
  await api.call(person, "leaveLeague", { id: league.id });
  await on(invitation)("revokeInvitation");
  await api.call(person, "deleteAccount");
  await api.call(person, "createLeague");
}

async function playBunco(inLeague, on, ids) {
  const [ann, bea, , , eve, , , hal] = ids;
  const start = async (input) => on((await inLeague("startBuncoGame", input)).game);
  const game = await start({ playerIds: ids.slice(0, 7), rules: { preset: "CLUB" } });
  await game("joinGame", { playerId: hal });
  await game("reseatPlayers", { seats: [{ playerId: eve, table: 2, seat: 2 }] });
  await game("submitRoll", { table: 2 });
  await game("closeTable", { table: 2 });
  await game("enterTableTotals", { table: 1, scores: [{ playerId: ann, won: true, buncos: 1 }] });
  await game("correctRound", { round: 1, marks: [{ playerId: bea, minis: 1 }] });
  await game("correctFuzzyDie", { playerId: bea });
  await game("correctDate", { playedAt: "2026-03-05T19:30:00-06:00" });
  await game("leaveGame", { playerId: hal });
  await game("undoMove");
  await game("endGameEarly");
  await game("updateGame", { externalId: "night" });
  for (const name of ["getGameLeague", "getScorekeeper"]) await game(name);
  for (const name of ["getGame", "getScorebook", "listMoves", "listRounds", "getPrizes"]) {
    await game(name);
  }

  const cards = [ann, bea].map((playerId) => ({ playerId, wins: 3 }));
  await inLeague("recordBuncoGame", { playedOn: "2026-01-02", cards });
  await (await start({ playerIds: [ann, bea] }))("enterBuncoCards", { cards });
}

async function playFarkle(inLeague, on, [ann, bea]) {
  const start = async (input) =>
    on((await inLeague("startFarkleGame", { playerIds: [ann, bea], ...input })).game);
  const game = await start({ rules: { piggyback: true } });
  await game("getAdvice");
  for (const dice of [[6], [2], [1, 1, 1, 2, 3]]) await game("submitRoll", { dice });
  await game("getAdvice");
  await game("keepDice", { dice: [1, 1, 1], claimedPoints: 1000 });
  await game("bankTurn");
  await game("piggyback");
  await game("enterTurnTotal", { points: 0 });
  for (const read of ["listWinChances", "getReview", "listReviewedTurns"]) await game(read);
  await game("correctTurn", { turn: 2, points: 500 });
  const roll = (idempotencyKey, dice) => ({ submitRoll: { idempotencyKey, dice } });
  await game("submitMoves", { moves: [roll("a", [2, 2, 3, 3, 4]), roll("b", [1])] });
  await game("abandonGame");
  for (const name of ["getGame", "listMoves", "listTurns"]) await game(name);

  const cards = [ann, bea].map((playerId, index) => ({ playerId, total: 10_000 + 50 * index }));
  await inLeague("recordFarkleGame", { playedOn: "2026-01-02", cards });
  await (await start())("enterFarkleCards", { cards });
}

async function holdCup(inLeague, on, [ann, bea, cat, dot]) {
  const prizePlan = {
    buyInCents: 500,
    prizes: [
      { kind: "WINNER", percent: 90 },
      { kind: "BY_HAND", name: "Door" },
    ],
  };
  const { event } = await inLeague("createEvent", {
    name: "Cup",
    day: "2026-06-06",
    hostId: ann,
    prizePlan,
  });
  const cup = on(event);
  await cup("updateEvent", { place: "The hall" });
  const cards = [ann, bea].map((playerId, index) => ({ playerId, total: 10_000 + 50 * index }));
  const heat = on((await inLeague("recordFarkleGame", { playedOn: "2026-06-06", cards })).game);
  await heat("placeGame", { eventId: event.id });
  await heat("setGamePrizes", { prizePlan });
  await heat("awardGamePrize", { prize: 1, playerIds: [ann] });
  await cup("awardEventPrize", { prize: 1, playerIds: [bea] });
  for (const name of ["getPlacement", "getPrizePlan"]) await heat(name);
  await cup("advanceEvent", { stage: 1, places: 2 });
  await cup("drawHeats", { kind: "FARKLE", playerIds: [cat, dot], heatSize: 2 });
  for (const name of [
    "getEvent",
    "listStages",
    "listEventRanking",
    "getEventPrizePlan",
    "getEventPrizes",
    "deleteEvent",
  ])
    await cup(name);
}
