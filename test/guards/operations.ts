import { randomUUID } from "node:crypto";
import { PRIZE_PLAN } from "./world.ts";

// Every operation, with the least that its caller must be and an input that is valid in a furnished
// league. A row is [need, GraphQL field, REST route, input, what an allowed caller gets].
// Where success would spoil the league for later rows, the input is one that is refused only after
// access is granted, or it names something made for the purpose.

const league = ({ league }) => ({ leagueId: league.id });
const theLeague = ({ league }) => ({ id: league.id });
const ann = ({ Ann }) => ({ id: Ann });
const game = (which) => (world) => ({ id: world[which].id });
const plus = (base, more) => async (world) => ({
  ...(await base(world)),
  ...(typeof more === "function" ? await more(world) : more),
});
const pair = ({ Ann, Bea }) => ({ playerIds: [Ann, Bea] });
const buncoCards = ({ Ann, Bea }) => ({
  cards: [
    { playerId: Ann, wins: 4 },
    { playerId: Bea, wins: 2 },
  ],
});
const farkleCards = ({ Ann, Bea }) => ({
  cards: [
    { playerId: Ann, total: 10_000 },
    { playerId: Bea, total: 500 },
  ],
});
const days = { startsOn: "2027-01-01", endsOn: "2027-01-31" };
const kind = { kind: "BUNCO" };

async function newPlayer({ league }) {
  const { players } = await league.post(`${league.path}/players`, { names: [randomUUID()] });
  return { id: players[0].id };
}

async function newSheetImport({ league }) {
  const input = { leagueId: league.id, csv: `Name\n${randomUUID()}` };
  return { id: (await league.mutate("importRoster", input, "importId")).importId };
}

async function newSeason({ league }) {
  const { season } = await league.post(`${league.path}/seasons`, { name: "Spare", ...days });
  return { id: season.id };
}

async function newEvent({ league }) {
  const { event } = await league.post(`${league.path}/events`, {
    name: "Spare",
    day: "2027-01-01",
  });
  return { id: event.id };
}

async function newMember({ rollbook, league }) {
  return { id: (await rollbook.member(league, "VIEWER")).memberId };
}

async function newInvitation({ league }) {
  const { invitation } = await league.post(`${league.path}/invitations`, { role: "VIEWER" });
  return { id: invitation.id };
}

const event = ({ eventId }) => ({ id: eventId });
const finished = ({ finished }) => ({ gameId: finished.id });

const both = (need, name, input, allowed?) => [need, name, name, input, allowed];

/** A version that no game has reached, so that only access decides which refusal comes. */
const stale = ({ bunco }) => ({ gameId: bunco.id, expectedVersion: 999 });
const move = (name, input = {}) => both("MOVE", name, plus(stale, input), "STALE_VERSION");
const her = ({ Ann }) => ({ playerId: Ann });
const unknownLeague = () => ({ leagueId: randomUUID() });

// biome-ignore format: a table
export const allOperations = [
  ["ANYONE", "installation", "getInstallation", () => ({})],
  ["ANYONE", "farkleScore", "farkleScore", () => ({ dice: [1, 1, 1, 2, 3] })],
  ["ANYONE", "farkleOdds", "farkleOdds", () => ({ turnPoints: 0, diceToRoll: 5, onTheBoard: true })],
  ["ANY_KEY", "farkleOdds", "farkleOdds", () => ({ turnPoints: 0, diceToRoll: 5, onTheBoard: true, rules: { openingScore: 350 } })],
  ["VIEWER", "farkleOdds", "farkleOdds", plus(league, { turnPoints: 0, diceToRoll: 5, onTheBoard: true })],
  ["NO_BAD_KEY", "viewer", "getViewer", () => ({})],
  ["NO_BAD_KEY", "me", "getMe", () => ({})],
  ["NO_BAD_KEY", "Person.memberships", null, () => ({})],

  ["PUBLIC", "league", "getLeague", theLeague],
  ["PUBLIC", "player", "getPlayer", ann],
  ["PUBLIC", "game", "getGame", game("bunco")],
  ["PUBLIC", "gameUpdated", null, ({ bunco }) => ({ gameId: bunco.id })],
  ["PUBLIC", "League.players", "listPlayers", theLeague],
  ["PUBLIC", "League.seasons", "listSeasons", theLeague],
  ["PUBLIC", "League.games", "listGames", theLeague],
  ["PUBLIC", "GameConnection.totalCount", "countGames", theLeague],
  ["PUBLIC", "League.games", "listGames", plus(theLeague, her)],
  ["PUBLIC", "League.playerByExternalId", "getPlayerByExternalId", plus(theLeague, { externalId: "x" })],
  ["PUBLIC", "League.gameByExternalId", "getGameByExternalId", plus(theLeague, { externalId: "x" })],
  ["PUBLIC", "League.records", "listRecords", theLeague],
  ["PUBLIC", "League.standings", "listStandings", plus(theLeague, kind)],
  ["PUBLIC", "League.standingsCsv", "getStandingsCsv", plus(theLeague, kind)],
  ["PUBLIC", "League.resultsCsv", "getResultsCsv", plus(theLeague, kind)],
  ["PUBLIC", "League.awards", "listAwards", plus(theLeague, kind)],
  ["PUBLIC", "League.events", "listEvents", theLeague],
  ["PUBLIC", "event", "getEvent", event],
  ["PUBLIC", "LeagueEvent.stages", "listStages", event],
  ["PUBLIC", "LeagueEvent.ranking", "listEventRanking", event],
  ["PUBLIC", "Game.placement", "getPlacement", game("finished")],
  ["PUBLIC", "LeagueRecord.game", null, theLeague],
  ["PUBLIC", "Player.standing", "getPlayerStanding", plus(ann, kind)],
  ["PUBLIC", "Player.results", "listPlayerResults", ann],
  ["PUBLIC", "GameResultConnection.totalCount", "countPlayerResults", ann],
  ["PUBLIC", "Player.headToHead", "getHeadToHead", plus(ann, ({ Bea }) => ({ opponentId: Bea }))],
  ["PUBLIC", "GameResult.game", null, ann],
  ["PUBLIC", "Game.league", "getGameLeague", game("bunco")],
  ["PUBLIC", "Game.moves", "listMoves", game("bunco")],
  ["PUBLIC", "Game.scorebook", "getScorebook", game("bunco")],
  ["PUBLIC", "BuncoGame.rounds", "listRounds", game("finished")],
  ["PUBLIC", "FarkleGame.turns", "listTurns", game("farkle")],
  ["PUBLIC", "FarkleGame.advice", "getAdvice", game("farkle")],
  ["PUBLIC", "League.changes", "listChanges", theLeague],
  ["PUBLIC", "Change.game", null, theLeague],
  ["PUBLIC", "Change.player", null, theLeague],
  ["PUBLIC", "Change.season", null, theLeague],
  ["PUBLIC", "Change.event", null, theLeague],
  ["PUBLIC", "leagueUpdated", null, league],
  ["PUBLIC", "FarkleGame.winChances", "listWinChances", game("farkle")],
  ["PUBLIC", "FarkleGame.review", "getReview", game("farkle")],
  ["PUBLIC", "FarkleGame.reviewedTurns", "listReviewedTurns", game("farkle")],
  ["PUBLIC", "UndoMove.undid", null, game("bunco")],

  ["VIEWER", "League.settings", "getSettings", theLeague],
  ["VIEWER", "Game.scorekeeper", "getScorekeeper", game("bunco")],
  ["VIEWER", "Player.permissions", "getPlayerPermissions", ann],
  ["VIEWER", "Game.prizes", "getPrizes", game("finished")],
  ["VIEWER", "Game.prizePlan", "getPrizePlan", game("finished")],
  ["VIEWER", "LeagueEvent.prizes", "getEventPrizes", event],
  ["VIEWER", "LeagueEvent.prizePlan", "getEventPrizePlan", event],
  ["VIEWER", "League.winnings", "getWinnings", theLeague],
  ["VIEWER", "Player.winnings", "getPlayerWinnings", ann],

  both("SCOREKEEPER", "addPlayers", plus(league, { names: ["Ann"] }), "NAME_TAKEN"),
  both("SCOREKEEPER", "startBuncoGame", plus(league, pair)),
  both("SCOREKEEPER", "startFarkleGame", plus(league, pair)),
  both("SCOREKEEPER", "recordBuncoGame", plus(plus(league, buncoCards), { playedOn: "2026-03-05" })),
  both("SCOREKEEPER", "recordFarkleGame", plus(plus(league, farkleCards), { playedOn: "2026-03-05" })),
  both("MOVE", "submitMoves", ({ bunco }) => ({ gameId: bunco.id, moves: [{ submitRoll: { dice: [3, 4, 5], idempotencyKey: randomUUID() } }] })),
  both("MOVE", "submitRoll", ({ bunco }) => ({ gameId: bunco.id, dice: [3, 4, 5] })),
  both("SCOREKEEPER", "drawHeats", plus(event, ({ Cat, Dot }) => ({ kind: "FARKLE", playerIds: [Cat, Dot], heatSize: 2, stage: 5, farkleRules: { dice: 7 } })), "BAD_USER_INPUT"),
  both("SCOREKEEPER", "advanceEvent", plus(event, { stage: 9, places: 2 }), "CONFLICT"),
  move("keepDice", { dice: [1] }),
  move("bankTurn"),
  move("piggyback"),
  move("enterTurnTotal", { points: 500 }),
  move("closeTable", { table: 1 }),
  move("enterTableTotals", ({ Ann }) => ({ scores: [{ playerId: Ann, won: true }] })),
  move("reseatPlayers", ({ Ann }) => ({ seats: [{ playerId: Ann, table: 1, seat: 2 }] })),
  move("joinGame", ({ Cat }) => ({ playerId: Cat })),
  move("leaveGame", her),
  move("undoMove"),
  move("correctRound", ({ Ann }) => ({ round: 1, marks: [{ playerId: Ann, buncos: 0 }] })),
  move("correctTurn", { turn: 1, points: 550 }),
  move("correctFuzzyDie", her),
  move("correctDate", { playedAt: "2026-03-05T19:30:00Z" }),
  move("enterBuncoCards", buncoCards),
  move("enterFarkleCards", farkleCards),
  move("endGameEarly"),
  move("abandonGame"),

  ["ORGANIZER", "League.sheetImports", "listSheetImports", theLeague],
  ["ORGANIZER", "League.accessKeys", "listAccessKeys", theLeague],
  ["ORGANIZER", "Move.sentWith", null, game("bunco")],
  both("ORGANIZER", "updateLeague", plus(league, { name: "Tuesdays" })),
  both("ORGANIZER", "deleteLeague", plus(league, { name: "Another name" }), "BAD_USER_INPUT"),
  both("ORGANIZER", "createAccessKey", plus(league, { role: "VIEWER" })),
  both("ORGANIZER", "updateAccessKey", ({ keyId }) => ({ id: keyId, label: "Hall" })),
  both("ORGANIZER", "revokeAccessKey", ({ keyId }) => ({ id: keyId })),
  both("ORGANIZER", "updatePlayer", plus(ann, { isGuest: false })),
  both("ORGANIZER", "updateGame", plus(game("farkle"), { externalId: "" })),
  both("ORGANIZER", "erasePlayer", newPlayer),
  both("ORGANIZER", "mergePlayers", plus(ann, ({ Bea }) => ({ duplicateId: Bea })), "CONFLICT"),
  both("ORGANIZER", "createSeason", plus(league, { name: "January", ...days })),
  both("ORGANIZER", "updateSeason", ({ seasonId }) => ({ id: seasonId, name: "Always" })),
  both("ORGANIZER", "deleteSeason", newSeason),
  both("ORGANIZER", "inspectSheet", plus(league, { csv: "Name\nAnn" })),
  both("ORGANIZER", "createEvent", plus(league, ({ Ann }) => ({ name: "March", day: "2027-03-05", hostId: Ann }))),
  both("ORGANIZER", "updateEvent", plus(event, { name: "Cup" })),
  both("ORGANIZER", "deleteEvent", newEvent),
  both("ORGANIZER", "placeGame", plus(finished, ({ eventId }) => ({ eventId }))),
  both("ORGANIZER", "setGamePrizes", plus(finished, { prizePlan: PRIZE_PLAN })),
  both("ORGANIZER", "awardGamePrize", plus(finished, { prize: 0, playerIds: [] })),
  both("ORGANIZER", "awardEventPrize", plus(event, { prize: 0, playerIds: [] })),
  both("ORGANIZER", "importRoster", plus(league, { csv: "Name\nAnn" })),
  both("ORGANIZER", "importResults", plus(league, { ...kind, csv: "Date,Player,Wins\n2025-03-05,Ann,4\n2025-03-05,Bea,2" })),
  both("ORGANIZER", "undoSheetImport", newSheetImport),
  both("ORGANIZER", "exportLeague", league),
  both("ORGANIZER", "verifyLeague", league),

  ["ORGANIZER", "League.members", "listMembers", theLeague],
  ["ORGANIZER", "League.invitations", "listInvitations", theLeague],
  both("ORGANIZER", "createInvitation", plus(league, ({ Cat }) => ({ role: "VIEWER", playerId: Cat }))),
  both("ORGANIZER", "revokeInvitation", newInvitation),
  both("ORGANIZER", "updateMember", plus(newMember, { role: "SCOREKEEPER" })),
  both("ORGANIZER", "removeMember", newMember),

  ["PERSON", null, "listMemberships", () => ({})],
  both("PERSON", "acceptInvitation", () => ({ secret: "rbi_no-such-invitation" }), "NOT_FOUND"),
  both("PERSON", "leaveLeague", unknownLeague, "NOT_FOUND"),
  both("PERSON", "deleteAccount", () => ({}), "CONFLICT"),

  ["OPERATOR", "leagues", "listLeagues", () => ({})],
  ["OPERATOR", "leagueImports", "listLeagueImports", () => ({})],
  both("FOUNDER", "createLeague", () => ({ name: "Fridays", timeZone: "UTC" })),
  both("OPERATOR", "replaceOrganizerKey", unknownLeague, "NOT_FOUND"),
  both("OPERATOR", "importLeaguePage", () => ({ page: {} }), "BAD_USER_INPUT"),
  both("OPERATOR", "finishLeagueImport", league, "CONFLICT"),
  both("OPERATOR", "abandonLeagueImport", league, "CONFLICT"),
].map(([need, field, route, input, allowed = "OK"]) => ({ need, field, route, input, allowed }));

/** Those that GraphQL has. */
export const operations = allOperations.filter(({ field }) => field);
