import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";
import { exportPages, importPages, importResults } from "../transfer/support.ts";

const rollbook = useRollbook();
const EIGHTEEN = [..."ABCDEFGHIJKLMNOPQR"].join(" ");
const names = (players) => players.map(({ name }) => name).join("");
const seated = ({ scorecards }) => names(scorecards.map(({ player }) => player));

async function plan(league, input = {}) {
  const { event } = await league.post(`${league.path}/events`, {
    name: "Cup",
    day: "2026-06-06",
    ...input,
  });
  const path = `/v1/events/${event.id}`;
  return {
    ...event,
    get: (part = "", client = league) => client.get(path + part),
    post: (part, body, client = league) => client.post(path + part, body),
    patch: (body) => league.rest("PATCH", path, body),
  };
}

/** Plays one turn each and ends the game. The earlier her letter, the more she scores. */
async function playOut(league, gameId) {
  const game = league.game(gameId);
  const moves = (await game.get()).scorecards.map(({ player }) => ({
    enterTurnTotal: {
      playerId: player.id,
      points: 100 * (100 - player.name.charCodeAt(0)),
      idempotencyKey: player.id,
    },
  }));
  await league.post(`/v1/games/${gameId}/moves`, { moves });
  await game.move("endGameEarly");
}

test("an 18-player Farkle cup, from the draw to the prizes", async () => {
  const league = await rollbook.league(EIGHTEEN);
  const scorekeeper = await league.keyFor("SCOREKEEPER");
  await league.rest("PATCH", league.path, {
    farklePrizePlan: { buyInCents: 100, prizes: [{ kind: "WINNER", percent: 100 }] },
  });
  const prizes = [
    { kind: "WINNER", percent: 50 },
    { kind: "SECOND_PLACE", percent: 25 },
    { kind: "THIRD_PLACE", percent: 15 },
    { kind: "HOUSE", percent: 10 },
  ];
  const cup = await plan(league, { prizePlan: { buyInCents: 1000, prizes } });
  const draw = {
    kind: "FARKLE",
    playerIds: league.idsOf(),
    heatSize: 5,
    isSeeded: true,
    farkleRules: { preset: "BOX" },
  };
  const heats = await cup.post("/heats", draw, scorekeeper);
  expect((await cup.get("/stages"))[0].games.map(seated)).toEqual([
    "AHIPQ",
    "BGJOR",
    "CFKN",
    "DELM",
  ]);
  await expect(cup.post("/heats", draw)).rejects.toMatchObject({ code: "CONFLICT" });

  const advance = (input) => cup.post("/advance", input, scorekeeper);
  for (const id of heats.gameIds.slice(1)) await playOut(scorekeeper, id);
  await expect(advance({ stage: 1, places: 2 })).rejects.toThrow("still being played");
  expect(await cup.get("/prizes")).toBeNull();
  await playOut(scorekeeper, heats.gameIds[0]);
  const semifinals = await advance({ stage: 1, places: 2, heatSize: 4 });
  await expect(advance({ stage: 1, places: 2 })).rejects.toThrow("Stage 2 has begun");
  for (const id of semifinals.gameIds) await playOut(scorekeeper, id);
  const {
    gameIds: [final],
  } = await advance({ stage: 2, places: 2 });
  await playOut(scorekeeper, final);
  expect(await league.game(final).get()).toMatchObject({
    rules: { preset: "BOX" },
    playedOn: "2026-06-06",
  });
  expect(await league.game(final).get("/placement")).toMatchObject({
    event: { name: "Cup" },
    stage: 3,
  });
  expect(await league.game(final).get("/prizes")).toBeNull();

  // I's turn in the first heat was really the best of all.
  await league.game(heats.gameIds[0]).move("correctTurn", { turn: 3, points: 9000 });

  async function expectWhole(client) {
    const stages = await cup.get("/stages", client);
    expect(stages.map(({ games }) => games.map(seated).join(" "))).toEqual([
      "AHIPQ BGJOR CFKN DELM",
      "ADHE BCGF",
      "ABDC",
    ]);
    expect(stages.map(({ advancedPlaces }) => advancedPlaces)).toEqual([2, 2, null]);
    expect(stages.flatMap(({ changes }) => changes)).toMatchObject([
      { gameId: heats.gameIds[0], wouldAdvance: [{ name: "I" }], wouldNotAdvance: [{ name: "H" }] },
    ]);
    const ranking = (await cup.get("/ranking", client)).map(
      ({ rank, player }) => rank + player.name,
    );
    expect(ranking.join(" ")).toBe(
      "1A 2B 3C 4D 5F 5E 7H 7G 9I 10J 10K 10L 13P 13O 13N 13M 17Q 17R",
    );
    const payout = await cup.get("/prizes", client);
    expect(payout).toMatchObject({ potCents: 18_000, houseCents: 1800, unclaimedCents: 0 });
    const winnings = await client.get(`${league.path}/winnings`);
    expect(winnings.players.map(({ player, cents }) => `${player.name} ${cents}`)).toEqual([
      "A 9000",
      "B 4500",
      "C 2700",
    ]);
  }
  await expectWhole(league);
  const pages = await exportPages(league);
  await league.mutate("deleteLeague", { leagueId: league.id, name: "Tuesdays" });
  await expectWhole(await importPages(rollbook, pages));
});

test("a draw seats everyone once, in heats of even size, or starts nothing", async () => {
  const league = await rollbook.league(EIGHTEEN);
  const cup = await plan(league);
  const draw = (input) =>
    cup.post("/heats", { kind: "FARKLE", playerIds: league.idsOf(), heatSize: 4, ...input });
  for (const wrong of [
    { heatSize: 18 },
    { heatSize: 1 },
    { playerIds: league.idsOf("A B C A") },
    { buncoRules: { sets: 2 } },
  ]) {
    await expect(draw(wrong)).rejects.toMatchObject({ code: "BAD_USER_INPUT" });
  }
  expect(await cup.get("/stages")).toEqual([]);

  const outcomes = await Promise.allSettled([draw(), draw()]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const heats = (await cup.get("/stages"))[0].games.map(seated);
  expect(heats.map(({ length }) => length).sort()).toEqual([3, 3, 4, 4, 4]);
  expect([...heats.join("")].sort().join(" ")).toBe(EIGHTEEN);
});

test("a final that is too large for its rules is refused with the way out", async () => {
  const league = await rollbook.league(EIGHTEEN);
  const cup = await plan(league);
  const draw = { kind: "FARKLE", playerIds: league.idsOf(), heatSize: 9 };
  for (const id of (await cup.post("/heats", draw)).gameIds) await playOut(league, id);
  await expect(cup.post("/advance", { stage: 1, places: 7 })).rejects.toThrow(
    "A heat would have 14 players, and its rules take 2 to 12. Change `heatSize`",
  );
  const { gameIds } = await cup.post("/advance", { stage: 1, places: 7, heatSize: 12 });
  expect(gameIds).toHaveLength(2);
});

test("all who share the last place go on, unless others are named; abandoning a stage lets it be drawn again", async () => {
  const league = await rollbook.league("A B C D");
  const cup = await plan(league);
  const cards = [10_000, 5000, 5000, 1000].map((total, seat) => ({
    playerId: league.idsOf()[seat],
    total,
  }));
  await league.post(`${league.path}/farkle-cards`, {
    playedOn: "2026-06-06",
    cards,
    eventId: cup.id,
  });
  const { gameIds } = await cup.post("/advance", { stage: 1, places: 2 });
  expect(seated(await league.game(gameIds[0]).get())).toBe("ABC");

  await league.game(gameIds[0]).move("abandonGame");
  expect(await cup.get("/stages")).toMatchObject([{ number: 1, advancedPlaces: null }]);
  await cup.post("/advance", { stage: 1, places: 2, playerIds: league.idsOf("A C") });
  const [heat, final] = await cup.get("/stages");
  expect([heat.changes, final.games.map(seated)]).toEqual([[], ["AC"]]);
});

test("an event is planned ahead, changed, listed by day and deleted without its games", async () => {
  const league = await rollbook.league("Ann Bea Annie");
  const march = await plan(league, {
    name: "March",
    day: "2099-03-05",
    hostId: league.ids.Annie,
    place: "12 Elm St",
    note: "Bring\ndice",
  });
  await plan(league, { name: "January", day: "2099-01-08" });
  await plan(league, { name: "April", day: "2099-04-02" });
  const first = await league.get(`${league.path}/events?first=2`);
  const rest = await league.get(`${league.path}/events?after=${first.pageInfo.endCursor}`);
  expect([...first.nodes, ...rest.nodes].map(({ name }) => name)).toEqual([
    "April",
    "March",
    "January",
  ]);

  await league.mutate("mergePlayers", { id: league.ids.Ann, duplicateId: league.ids.Annie });
  await league.rest("PATCH", league.path, { isPublic: true });
  expect(await march.get()).toMatchObject({
    host: { name: "Ann" },
    place: "12 Elm St",
    note: "Bring\ndice",
  });
  expect(await march.get("", rollbook.as())).toMatchObject({
    name: "March",
    place: null,
    note: null,
  });
  expect((await march.patch({ hostId: "", note: "" })).event).toMatchObject({
    host: null,
    place: "12 Elm St",
    note: null,
  });

  const game = await league.buncoWonBy("Ann Bea");
  await league.post(`/v1/games/${game.id}/placement`, { eventId: march.id });
  expect(names((await march.get("/ranking")).map(({ player }) => player))).toBe("AnnBea");
  await league.mutate("deleteEvent", { id: march.id });
  expect(await game.get("/placement")).toBeNull();
  expect(await league.standings()).toHaveLength(2);
});

const winnerTakesAll = (buyInCents) => ({ buyInCents, prizes: [{ kind: "WINNER", percent: 100 }] });
const totalsOf = (league, totals) =>
  totals.map((total, seat) => ({ playerId: league.idsOf()[seat], total }));

async function recordHeat(league, input, client = league) {
  const heat = {
    playedOn: "2026-06-06",
    cards: totalsOf(league, [10_000, 5000, 5000, 1000]),
    ...input,
  };
  return league.game((await client.post(`${league.path}/farkle-cards`, heat)).game.id);
}

test("a scorekeeper adds to a past event only while she is entering it", async () => {
  const league = await rollbook.league("A B C D");
  const scorekeeper = await league.keyFor("SCOREKEEPER");
  const [hers, theirs] = [await plan(league), await plan(league)];
  await recordHeat(league, { eventId: theirs.id });
  for (const stage of [1, 2]) await recordHeat(league, { eventId: hers.id, stage }, scorekeeper);
  for (const attempt of [
    () => recordHeat(league, { eventId: theirs.id, stage: 3 }, scorekeeper),
    () => theirs.post("/advance", { stage: 1, places: 2 }, scorekeeper),
    () =>
      theirs.post(
        "/heats",
        { kind: "FARKLE", playerIds: league.idsOf(), heatSize: 4, stage: 4 },
        scorekeeper,
      ),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: "FORBIDDEN" });
  }
});

test("a night's buy-in counts once, whenever its event gets a plan or its game", async () => {
  const league = await rollbook.league("A B C D");
  await league.rest("PATCH", league.path, { farklePrizePlan: winnerTakesAll(100) });
  const pot = async () => (await league.get(`${league.path}/winnings`)).potCents;
  const night = await plan(league);
  const game = await recordHeat(league, { eventId: night.id });
  expect(await pot()).toBe(400);
  await night.patch({ prizePlan: winnerTakesAll(1000) });
  expect([await pot(), await game.get("/prizes")]).toEqual([4000, null]);
  await league.mutate("placeGame", { gameId: game.id });
  expect(await pot()).toBe(400);
});

test("a correction shows who lost a roll-off that she need not have played", async () => {
  const league = await rollbook.league("A B C D");
  const cup = await plan(league);
  const heat = await recordHeat(league, { eventId: cup.id });
  await cup.post("/advance", { stage: 1, places: 2, playerIds: league.idsOf("A C") });
  await league.mutate("placeGame", { gameId: heat.id, eventId: cup.id });
  await heat.move("enterFarkleCards", { cards: totalsOf(league, [10_000, 6000, 5000, 1000]) });
  expect((await cup.get("/stages"))[0].changes).toMatchObject([
    { wouldAdvance: [{ name: "B" }], wouldNotAdvance: [{ name: "C" }] },
  ]);
});

test("heats that were drawn ahead move with a postponed event, and an erased host's home is forgotten", async () => {
  const league = await rollbook.league("A B C D");
  const cup = await plan(league, { day: "2099-03-01", hostId: league.ids.A, place: "12 Elm St" });
  const { gameIds } = await cup.post("/heats", {
    kind: "FARKLE",
    playerIds: league.idsOf(),
    heatSize: 2,
  });
  await cup.patch({ day: "2099-09-01" });
  for (const id of gameIds) expect((await league.game(id).get()).playedOn).toBe("2099-09-01");
  await league.mutate("erasePlayer", { id: league.ids.A });
  expect((await cup.get()).place).toBeNull();
});

test("heats that were drawn on the day move with a postponed event, unless they have begun", async () => {
  const league = await rollbook.league("A B C D", "UTC");
  const cup = await plan(league, { day: new Date().toISOString().slice(0, 10) });
  const { gameIds } = await cup.post("/heats", {
    kind: "BUNCO",
    playerIds: league.idsOf(),
    heatSize: 2,
  });
  const [begun, waiting] = gameIds.map((id) => league.game(id));
  await begun.roll("234");
  const { playedAt } = await begun.get();

  await cup.patch({ day: "2099-09-01" });
  expect(await waiting.get()).toMatchObject({ playedOn: "2099-09-01" });
  expect(await begun.get()).toMatchObject({ playedAt });
});

test("a spreadsheet's games keep their order in a stage, and when their event moves", async () => {
  const league = await rollbook.league("A B");
  const cup = await plan(league);
  const rows = [0, 1, 2, 3, 4, 5, 6].map((wins) => `2026-06-06,${wins},A,${wins}\n,,B,${6 - wins}`);
  const { nights } = await importResults(league, ["Date,Game,Player,Wins", ...rows].join("\n"));
  for (const { gameId } of nights) await league.mutate("placeGame", { gameId, eventId: cup.id });

  await cup.patch({ day: "2026-06-07" });
  const { nodes } = await league.get(`${league.path}/games?from=2026-06-07`);
  const inOrder = nights.map(({ gameId }) => gameId);
  expect(nodes.map(({ id }) => id).reverse()).toEqual(inOrder);
  expect((await cup.get("/stages"))[0].games.map(({ id }) => id)).toEqual(inOrder);
});

test.each(["BUNCO", "FARKLE"])(
  "an arrival that was undone is no part of a heat of %s",
  async (kind) => {
    const league = await rollbook.league("A B C D");
    const cup = await plan(league);
    const draw = (entrants) =>
      cup.post("/heats", { kind, playerIds: league.idsOf(entrants), heatSize: 2, isSeeded: true });
    const heat = league.game((await draw("A B")).gameIds[0]);
    const ranked = async () => names((await cup.get("/ranking")).map(({ player }) => player));
    await heat.move("joinGame", { playerId: league.ids.C });
    expect(await ranked()).toBe("ABC");
    await expect(draw("C D")).rejects.toMatchObject({ code: "CONFLICT" });

    await heat.move("undoMove");
    expect(await ranked()).toBe("AB");
    await draw("C D");
    expect(await ranked()).toBe("ABCD");
  },
);

test("a correction shows who would advance, though she was seated in the final by mistake", async () => {
  const league = await rollbook.league("A B C D");
  const cup = await plan(league);
  const heat = await recordHeat(league, { eventId: cup.id });
  const final = league.game((await cup.post("/advance", { stage: 1, places: 3 })).gameIds[0]);
  await final.move("joinGame", { playerId: league.ids.D });
  await final.move("undoMove");
  await heat.move("enterFarkleCards", { cards: totalsOf(league, [10_000, 5000, 1000, 5000]) });
  expect((await cup.get("/stages"))[0].changes).toMatchObject([
    { wouldAdvance: [{ name: "D" }], wouldNotAdvance: [{ name: "C" }] },
  ]);
});
