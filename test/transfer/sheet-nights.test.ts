import { hash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, jest, test } from "@jest/globals";
import { migrate } from "../../src/database/migrate.ts";
import { limits } from "../../src/limits.ts";
import { watch } from "../live/watcher.ts";
import { createEmptyDatabase } from "../support/database.ts";
import { TestLeague, useRollbook } from "../support/rollbook.ts";
import { send } from "./sheets.ts";
import { download, exportPages, importPages } from "./support.ts";

const rollbook = useRollbook();
const elsewhere = useRollbook();

const HEADER = "Date,Player,Wins";
const MARCH = `${HEADER} / 2024-03-15,Ann,4 / ,Bea,2`;
const SWEEP = `${HEADER} / 2024-03-15,Ann,6 / ,Bea,0`;
const APRIL = "2024-04-19,Ann,1 / ,Bea,5";

const bring = (league, file, options) =>
  send(league, "results", file, { kind: "BUNCO", ...options });
const undo = (league, { importId }) => league.rest("DELETE", `/v1/sheet-imports/${importId}`);
const importsOf = async (league) => (await league.get(`${league.path}/sheet-imports`)).nodes;

async function outcomes(league, file, options) {
  const { nights, detail } = await bring(league, file, options);
  return detail ?? nights.map(({ outcome }) => outcome).join(" ");
}

async function players(league) {
  return (await league.get(`${league.path}/players?includeArchived=true`)).nodes;
}

const names = async (league) => (await players(league)).map(({ name }) => name).sort();
const idOf = async (league, name) => (await players(league)).find((one) => one.name === name).id;

async function stored(league) {
  const { lines } = await download(league, "results.csv?kind=BUNCO");
  const cells = lines.map((line) => line.split(","));
  return cells.map(([date, name, , wins]) => `${date.slice(5)} ${name} ${wins}`).join(", ");
}

describe("a night counts once", () => {
  test("a mended date is asked about, and the same night moves", async () => {
    const league = await rollbook.league("");
    await bring(league, MARCH);
    const mended = `${MARCH.replace("03-15", "03-16")} / ${APRIL}`;
    expect(await bring(league, mended)).toMatchObject({
      detail: expect.stringMatching(/2024-03-16.*2024-03-15/),
      details: { field: "sameNights", row: 2 },
    });
    expect((await bring(league, mended, { dryRun: true })).nights).toMatchObject([
      { number: 1, outcome: "UNDECIDED", knownDate: "2024-03-15" },
      { number: 2, outcome: "IMPORTED", knownDate: null },
    ]);
    expect(await stored(league)).toBe("03-15 Ann 4, 03-15 Bea 2");

    expect(await outcomes(league, mended, { sameNights: [1] })).toBe("UPDATED IMPORTED");
    expect(await outcomes(league, mended, { sameNights: [1] })).toBe("ALREADY_THERE ALREADY_THERE");
    expect(await outcomes(league, MARCH, { acceptChanges: true })).toBe("ALREADY_THERE");
    expect(await stored(league)).toBe("03-16 Ann 4, 03-16 Bea 2, 04-19 Bea 5, 04-19 Ann 1");
  });

  test("two nights that ended alike both count, if the file or the caller says so", async () => {
    const league = await rollbook.league("");
    await bring(league, MARCH);
    const both = `${MARCH} / 2024-04-19,Ann,4 / ,Bea,2`;
    expect(await outcomes(league, both)).toBe("ALREADY_THERE IMPORTED");
    const may = MARCH.replace("03-15", "05-17");
    expect(await outcomes(league, may, { otherNights: [1] })).toBe("IMPORTED");
    expect(await outcomes(league, may, { otherNights: [1] })).toBe("ALREADY_THERE");
    expect(await league.standings()).toMatchObject([{ gamesPlayed: 3 }, { gamesPlayed: 3 }]);
    expect(await outcomes(league, may, { sameNights: [2] })).toContain("no night 2");
    expect(await outcomes(league, may, { sameNights: [1], otherNights: [1] })).toContain("both");
  });

  test("the other date order, or new game numbers, double nothing", async () => {
    const league = await rollbook.league("");
    const file = `Date,Game,Player,Wins / 3/4/2024,1,Ann,4 / ,,Bea,2 / ,2,Ann,0 / ,,Bea,6`;
    await bring(league, file, { dateOrder: "MONTH_FIRST" });
    expect(await outcomes(league, file, { dateOrder: "DAY_FIRST" })).toContain("2024-03-04");
    const renumbered = `${file.replace(",2,Ann", ",3,Ann").replace(",1,", ",2,")} / ,1,Ann,3 / ,,Bea,3`;
    expect(await outcomes(league, renumbered, { dateOrder: "MONTH_FIRST" })).toBe(
      "ALREADY_THERE ALREADY_THERE IMPORTED",
    );
  });

  test("changes are taken only when accepted, and each import's can be undone", async () => {
    const league = await rollbook.league("");
    const [{ gameId }] = (await bring(league, MARCH)).nights;
    const figures = `${HEADER} / 2024-03-15,Ann,1 / ,Bea,5`;
    expect(await bring(league, figures)).toMatchObject({
      importId: null,
      nights: [{ outcome: "CHANGED", canUpdate: true }],
    });
    const second = await bring(league, figures, { acceptChanges: true });
    expect(second.nights).toMatchObject([{ outcome: "UPDATED", gameId }]);
    expect(await stored(league)).toBe("03-15 Bea 5, 03-15 Ann 1");

    const withCat = `${HEADER} / 2024-03-15,Ann,1 / ,Cat,5`;
    const third = await bring(league, withCat, { acceptChanges: true });
    expect(await stored(league)).toBe("03-15 Cat 5, 03-15 Ann 1");
    const fourth = await bring(league, `${withCat} / ,Dot,0`, { acceptChanges: true });
    expect(await outcomes(league, MARCH, { acceptChanges: true })).toBe("ALREADY_THERE");
    await expect(undo(league, third)).rejects.toMatchObject({ code: "CONFLICT" });
    await undo(league, fourth);
    await undo(league, second);
    expect(await undo(league, third)).toEqual({
      removedNights: 1,
      restoredNights: 1,
      removedPlayers: 1,
    });
    expect([await stored(league), await names(league)]).toEqual([
      "03-15 Ann 4, 03-15 Bea 2",
      ["Ann", "Bea"],
    ]);
    expect(await outcomes(league, figures)).toBe("CHANGED");
  });

  test("a night whose date was corrected is still known after its players change", async () => {
    const league = await rollbook.league("");
    const [{ gameId }] = (await bring(league, MARCH)).nights;
    await league.game(gameId).move("correctDate", { playedAt: "2024-03-20T18:00:00Z" });
    const withCat = `${MARCH} / ,Cat,0`;
    expect(await outcomes(league, withCat, { acceptChanges: true })).toBe("UPDATED");
    expect(await outcomes(league, withCat.replace("Cat,0", "Cat,1"))).toBe("CHANGED");
    expect(await outcomes(league, withCat)).toBe("ALREADY_THERE");
    expect(await stored(league)).toBe("03-20 Ann 4, 03-20 Bea 2, 03-20 Cat 0");
  });

  test("another league's results are known by their games' ids, in whatever parts they come", async () => {
    const league = await rollbook.league("");
    const [one, two, three] = [randomUUID(), randomUUID(), randomUUID()];
    const part = (day, id, wins) =>
      `Date,Game,Player,Wins / ${day},${id},Ann,${wins} / ,,Bea,${6 - wins}`;
    expect(await outcomes(league, part("2024-03-15", one, 4))).toBe("IMPORTED");
    expect(await outcomes(league, part("2024-03-15", two, 1))).toBe("IMPORTED");
    expect(await outcomes(league, part("2024-03-22", three, 4))).toBe("IMPORTED");
    const mended = part("2024-03-16", one, 5);
    expect(await outcomes(league, mended)).toBe("CHANGED");
    expect(await outcomes(league, mended, { acceptChanges: true })).toBe("UPDATED");
    expect(await stored(league)).toContain("03-16 Ann 5");
  });

  test("a game that was scored live is never overwritten", async () => {
    const league = await rollbook.league("Ann Bea");
    await league.buncoWonBy("Ann Bea", { playedAt: "2024-03-16T01:00:00Z" });
    expect(await outcomes(league, MARCH, { acceptChanges: true, sameNights: [1] })).toBe("CHANGED");
    expect(await outcomes(league, MARCH, { otherNights: [1] })).toBe("IMPORTED");
  });

  test.each(["live", "on paper"])(
    "a night scored %s is known by the day that it first had",
    async (how) => {
      const league = await rollbook.league("Ann Bea");
      const cards = [
        { playerId: league.ids.Ann, wins: 6 },
        { playerId: league.ids.Bea, wins: 0 },
      ];
      const { id } =
        how === "live"
          ? await league.buncoWonBy("Ann Bea", { playedAt: "2024-03-16T01:00:00Z" })
          : (await league.post(`${league.path}/bunco-cards`, { playedOn: "2024-03-15", cards }))
              .game;
      await league.game(id).move("correctDate", { playedAt: "2024-06-01T18:00:00Z" });
      expect((await bring(league, SWEEP)).nights).toMatchObject([
        { outcome: "ALREADY_THERE", gameId: id, knownDate: "2024-06-01" },
      ]);
      expect(await outcomes(league, MARCH)).toBe("IMPORTED");
    },
  );

  test("a live night that a change of time zone put on the next day is asked about", async () => {
    const league = await rollbook.league("Ann Bea");
    await league.buncoWonBy("Ann Bea", { playedAt: "2024-03-16T01:00:00Z" });
    await league.rest("PATCH", league.path, { timeZone: "UTC" });
    expect(await outcomes(league, SWEEP)).toMatch(/2024-03-15.*2024-03-16.*if it is that game/);
    expect(await outcomes(league, SWEEP, { sameNights: [1] })).toBe("ALREADY_THERE");
    expect(await outcomes(league, `${SWEEP} / 2024-03-16,Ann,6 / ,Bea,0`, { dryRun: true })).toBe(
      "IMPORTED ALREADY_THERE",
    );
    expect(await outcomes(league, SWEEP.replace("03-15", "03-14"), { dryRun: true })).toBe(
      "IMPORTED",
    );
    expect(await stored(league)).toBe("03-16 Ann 6, 03-16 Bea 0");
    expect(await outcomes(league, SWEEP, { otherNights: [1] })).toBe("IMPORTED");
  });

  test("a changed night is known though all its players were renamed", async () => {
    const league = await rollbook.league("Ann Bea");
    await bring(league, MARCH);
    const strangers = `${HEADER} / 2024-03-15,Cat,5 / ,Dot,1`;
    expect(await outcomes(league, strangers, { dryRun: true })).toBe("IMPORTED");
    for (const [name, id] of Object.entries(league.ids))
      await league.rest("PATCH", `/v1/players/${id}`, { name: `${name} Lee` });
    expect(await outcomes(league, `${HEADER} / 2024-03-15,Ann,5 / ,Bea,1`)).toBe("CHANGED");
  });

  test("an erased name is neither kept nor brought back", async () => {
    const league = await rollbook.league("");
    const file = "Date,Game,Player,Wins / 2024-03-15,Bea's,Ann,4 / ,,Bea,2";
    await bring(league, file);
    await league.post(`/v1/players/${await idOf(league, "Bea")}/erase`);
    const [{ games }] = await exportPages(league);
    expect(JSON.stringify(games)).not.toMatch(/[0-9a-f]{64}|Bea/);
    expect(await bring(league, `${MARCH} / ${APRIL}`)).toMatchObject({
      newPlayers: [],
      formerNames: [{ name: "Bea", playerName: expect.stringContaining("Former player") }],
      nights: [{ outcome: "ALREADY_THERE" }, { outcome: "IMPORTED" }],
    });
    const changed = `${HEADER} / 2024-03-15,Ann,3 / ,Bea,3`;
    expect(await outcomes(league, changed, { acceptChanges: true })).toBe("UPDATED");
    expect(await names(league)).not.toContain("Bea");
  });

  test("a new name stands for nobody who was never renamed", async () => {
    const league = await rollbook.league("");
    await bring(league, MARCH);
    expect(await outcomes(league, MARCH.replace("Bea", "Cat"))).toBe("CHANGED");
  });
});

describe("a sheet that 0.1.0 imported", () => {
  const KEY = "csv/BUNCO/2025-03-04";
  const label = hash("sha256", "at bea's");
  const read = (name) =>
    readFileSync(`test/fixtures/format-1/${name}`, "utf8").replace(KEY, `${KEY}/${label}`);
  const page = JSON.parse(read("league.jsonl"));
  const game = page.games.find(({ idempotencyKey }) => idempotencyKey?.startsWith(KEY));
  const [first, second] = game.playerIds.map((id) => page.players.find((one) => one.id === id));
  const file = `${HEADER} / 2025-03-04,${first.name},4 / ,${second.name},2`;
  const restored = useRollbook({}, async () => {
    const created = await createEmptyDatabase();
    await created.database.pool.query(read("database.sql"));
    await migrate(created.database);
    return created;
  });

  test.each([
    ["database", () => new TestLeague(restored.url, read("organizer-key.txt"), page.leagueId)],
    ["export", () => importPages(elsewhere, [page])],
  ])("stays known in its %s, without its hashes", async (_, open) => {
    const league = await open();
    expect(JSON.stringify(await exportPages(league))).not.toMatch(
      new RegExp(`${label}|${game.requestHash}`),
    );
    const { players } = await league.post(`${league.path}/players`, { names: ["Twin"] });
    const cards = [
      { playerId: first.id, wins: 1 },
      { playerId: second.id, wins: 5 },
    ];
    for (const change of [
      () => {},
      () => league.game(game.id).move("enterBuncoCards", { cards }),
      () => league.rest("PATCH", league.path, { timeZone: "Pacific/Auckland" }),
      () => league.game(game.id).move("correctDate", { playedAt: "2025-06-01T12:00:00Z" }),
      () => league.rest("PATCH", `/v1/players/${first.id}`, { name: "Renamed" }),
      () => league.post(`/v1/players/${players[0].id}/merge`, { duplicateId: first.id }),
      () => league.post(`/v1/players/${second.id}/erase`),
    ]) {
      await change();
      expect(await bring(league, file)).toMatchObject({
        newPlayers: [],
        nights: [{ outcome: "ALREADY_THERE", gameId: game.id }],
      });
    }
  });
});

test("a sheet's new cards count towards the game's limit on corrections", async () => {
  const league = await rollbook.league("");
  const [{ gameId }] = (await bring(league, MARCH)).nights;
  await bring(league, `${HEADER} / 2024-03-15,Ann,1 / ,Bea,5`, { acceptChanges: true });
  const limit = jest.replaceProperty(limits, "adjustmentsInGame", 2);
  const correcting = league.game(gameId).move("correctFuzzyDie");
  await expect(correcting.finally(() => limit.restore())).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
  });
});

test("a prize follows its winner when a sheet respells her name and the two are merged", async () => {
  const league = await rollbook.league("Ann Anne Bea");
  const [{ gameId }] = (await bring(league, MARCH.replace("Ann", "Anne"))).nights;
  const prizePlan = { buyInCents: 100, prizes: [{ kind: "BY_HAND", name: "Door", cents: 150 }] };
  await league.mutate("setGamePrizes", { gameId, prizePlan });
  await league.mutate("awardGamePrize", { gameId, prize: 0, playerIds: league.idsOf("Anne") });
  expect(await outcomes(league, MARCH, { acceptChanges: true })).toBe("UPDATED");

  await league.mutate("mergePlayers", { id: league.ids.Ann, duplicateId: league.ids.Anne });
  expect(await league.get(`/v1/players/${league.ids.Ann}/winnings`)).toEqual({ cents: 150 });
});

test("a heat that a sheet replaces still says who would now go on", async () => {
  const league = await rollbook.league("Ann Bea Cat Dot");
  const heat = `${HEADER} / 2024-03-15,Bea,1 / ,Cat,3 / ,Dot,2`;
  const [{ gameId }] = (await bring(league, heat)).nights;
  const { event } = await league.post(`${league.path}/events`, { name: "Cup", day: "2024-03-15" });
  await league.post(`/v1/games/${gameId}/placement`, { eventId: event.id, stage: 1 });
  await league.post(`/v1/events/${event.id}/advance`, { stage: 1, places: 2 });
  await bring(league, `${heat} / ,Ann,4`, { acceptChanges: true });
  expect((await league.get(`/v1/events/${event.id}/stages`))[0]).toMatchObject({
    advancedPlaces: 2,
    changes: [{ wouldAdvance: [{ name: "Ann" }], wouldNotAdvance: [{ name: "Dot" }] }],
  });
});

describe("undoing an import", () => {
  test("takes its games and the players whom only it added, also in a copy of the league", async () => {
    const original = await rollbook.league("Ann");
    const roster = await send(original, "roster", "Name / Eve / Flo / Gil / Hal");
    const results = await bring(original, `${MARCH} / ${APRIL} / ,Cat,0`);
    await bring(original, MARCH);
    await send(original, "roster", "Name / Eve");
    const moved = await bring(original, MARCH.replace("03-15", "03-14"), { sameNights: [1] });
    const league = await importPages(elsewhere, await exportPages(original));
    expect(await importsOf(league)).toMatchObject([
      { id: roster.importId, kind: null, nights: 0, players: 4, firstDay: null },
      { kind: "BUNCO", nights: 2, players: 2, firstDay: "2024-03-14", lastDay: "2024-04-19" },
      { nights: 0, updatedNights: 1, players: 0, lastDay: "2024-03-14" },
    ]);
    await undo(league, moved);
    expect(await stored(league)).toContain("03-15 Ann 4");

    const [Ann, Bea, Eve, Flo, Gil] = await Promise.all(
      ["Ann", "Bea", "Eve", "Flo", "Gil"].map((name) => idOf(league, name)),
    );
    await league.bunco({ playerIds: [Ann, Bea] });
    await league.post(`${league.path}/events`, { name: "Cup", day: "2026-06-06", hostId: Eve });
    await league.post(`/v1/players/${Flo}/merge`, { duplicateId: Gil });
    const twice = await Promise.allSettled([undo(league, results), undo(league, results)]);
    expect(twice.map((one) => one.value ?? one.reason.code)).toEqual(
      expect.arrayContaining([
        { removedNights: 2, restoredNights: 0, removedPlayers: 1 },
        "NOT_FOUND",
      ]),
    );
    await undo(league, roster);
    expect(await names(league)).toEqual(["Ann", "Bea", "Eve", "Flo"]);
    expect([await league.standings(), await importsOf(league)]).toEqual([[], []]);
    expect(await outcomes(league, MARCH)).toBe("IMPORTED");
  });

  test("leaves a correction that was made after it", async () => {
    const league = await rollbook.league("");
    const [{ gameId }] = (await bring(league, MARCH)).nights;
    const changed = await bring(league, `${HEADER} / 2024-03-15,Ann,1 / ,Bea,6`, {
      sameNights: [1],
    });
    expect(changed.nights[0].message).toContain("do not add up");
    await league.game(gameId).move("correctDate", { playedAt: "2024-03-20T18:00:00Z" });
    await undo(league, changed);
    expect(await stored(league)).toBe("03-20 Ann 4, 03-20 Bea 2");
  });

  test("reaches a game that was abandoned since, and leaves it abandoned", async () => {
    const league = await rollbook.league("");
    const [{ gameId }] = (await bring(league, MARCH)).nights;
    const change = (file) => bring(league, file, { acceptChanges: true });
    const changes = [await change(SWEEP), await change(`${HEADER} / 2024-03-15,Ann,1 / ,Bea,5`)];
    const game = league.game(gameId);
    await game.move("abandonGame");
    for (const changed of changes.reverse()) {
      await undo(league, changed);
      expect((await game.get()).status).toBe("ABANDONED");
    }
    await game.move("undoMove");
    expect(await stored(league)).toBe("03-15 Ann 4, 03-15 Bea 2");
  });

  test.each(["before", "after"])("keeps a fuzzy die that was corrected %s it", async (when) => {
    const league = await rollbook.league("Ann Bea");
    const [{ gameId }] = (await bring(league, MARCH)).nights;
    const game = league.game(gameId);
    const correct = () => game.move("correctFuzzyDie", { playerId: league.ids.Bea });
    if (when === "before") await correct();
    const changed = await bring(league, `${HEADER} / 2024-03-15,Ann,1 / ,Bea,5`, {
      acceptChanges: true,
    });
    if (when === "after") await correct();
    await game.move("correctDate", { playedAt: "2024-03-20T18:00:00Z" });
    await undo(league, changed);
    expect(await stored(league)).toBe("03-20 Ann 4, 03-20 Bea 2");
    expect((await game.get()).fuzzyDieHolder).toMatchObject({ name: "Bea" });
  });
});

test("whoever watches an imported night sees it change, and is told when it is undone", async () => {
  const league = await rollbook.league("");
  const first = await bring(league, MARCH);
  const watcher = await watch(league, { id: first.nights[0].gameId });
  await watcher.reaches(1);

  await bring(league, `${HEADER} / 2024-03-15,Ann,5 / ,Bea,1`, { acceptChanges: true });
  await watcher.reaches(2);
  await undo(league, first);

  expect(await watcher.refusal()).toMatchObject({ code: "NOT_FOUND" });
});
