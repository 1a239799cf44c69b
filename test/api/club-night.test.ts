import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { between, seeded } from "../support/random.ts";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const TWELVE = "A B C D E F G H I J K L";
const CLUB = { rules: { preset: "CLUB" } };
const seating = ({ tables }) =>
  tables.map(({ seats }) => seats.map(({ player }) => player?.name ?? "-").join("")).join(" ");
const firstSeatWins = ({ number, round, seats }) => ({
  table: number,
  round,
  scores: [{ playerId: seats[0].player.id, won: true }],
});

test("a 24-round night is played by three phones at once: dice, totals and batches", async () => {
  const league = await rollbook.league(TWELVE);
  const { id } = await league.bunco(CLUB);

  async function phone(number, playRound) {
    const game = (await league.keyFor("SCOREKEEPER")).game(id);
    const random = seeded(number);
    const dice = () => [1, 2, 3].map(() => between(random, 1, 6));
    for (let now = await game.get(); now.status === "IN_PROGRESS"; now = await game.get()) {
      const table = now.tables[number - 1];
      if (table.status === "CLOSED") await pause(5);
      else
        await playRound(
          game,
          table,
          { table: number, round: table.round, expectedVersion: now.version },
          dice,
        );
    }
  }

  await Promise.all([
    phone(1, (game, _, at, dice) => game.move("submitRoll", { dice: dice(), ...at })),
    phone(2, (game, table, at) =>
      game.move("enterTableTotals", { ...firstSeatWins(table), ...at }),
    ),
    phone(3, async (game, { status }, { table, round }, dice) => {
      const queued = (name, input) => ({
        [name]: { idempotencyKey: randomUUID(), table, round, ...input },
      });
      const rolls = Array.from({ length: status === "ROLL_OFF" ? 1 : 20 }, () =>
        queued("submitRoll", { dice: dice() }),
      );
      const moves = status === "ROLL_OFF" ? rolls : [...rolls, queued("closeTable")];
      expect((await game.client.post(`/v1/games/${id}/moves`, { moves })).refusal).toBeNull();
    }),
  ]);

  const game = league.game(id);
  const rounds = await game.get("/rounds");
  expect(rounds).toHaveLength(24);
  for (const { marks } of rounds) {
    const results = (table) =>
      marks
        .filter((mark) => mark.table === table)
        .map(({ result }) => result)
        .join("");
    expect([results(1), results(2), results(3)].join(" ")).toMatch(
      /^(WLWL|LWLW) WLWL (WLWL|LWLW)$/,
    );
  }
  const marks = rounds.flatMap((round) => round.marks);
  for (const { player, roundsWon, roundsLost, buncos } of await league.standings()) {
    const hers = marks.filter((mark) => mark.player.id === player.id);
    expect({ roundsWon, roundsLost, buncos }).toEqual({
      roundsWon: hers.filter(({ result }) => result === "W").length,
      roundsLost: hers.filter(({ result }) => result === "L").length,
      buncos: hers.reduce((sum, mark) => sum + mark.buncos, 0),
    });
  }
});

test("after a round, every player can be told her table and partner", async () => {
  const game = await (await rollbook.league("A B C D E F G H")).bunco(CLUB);
  for (const table of (await game.get()).tables)
    await game.move("enterTableTotals", firstSeatWins(table));

  const [head, second] = (await game.get()).tables;
  const names = ({ seats }) =>
    seats
      .map(({ player }) => player.name)
      .sort()
      .join("");
  expect([names(head), names(second)]).toEqual(["ACEG", "BDFH"]);
  expect(head.seats.find(({ player }) => player.name === "A").partner.name).toMatch(/E|G/);
});

test("an undo stays at its table, and cannot reopen a round that another table has left", async () => {
  const game = await (await rollbook.league("A B C D E F G H")).bunco(CLUB);
  await game.roll("114", { table: 2 });
  await game.roll("124", { table: 1 });
  await expect(game.move("undoMove")).rejects.toMatchObject({ code: "BAD_USER_INPUT" });
  await game.move("undoMove", { table: 2 });
  expect((await game.get()).tables.map(({ seats }) => seats[0].points)).toEqual([1, 0]);

  for (const table of (await game.get()).tables)
    await game.move("enterTableTotals", firstSeatWins(table));
  await game.roll("224", { table: 1 });
  await expect(game.move("undoMove", { table: 2 })).rejects.toMatchObject({
    code: "ILLEGAL_MOVE",
    message: expect.stringContaining("move 6 at table 1, in round 2"),
  });
  await expect(game.roll("114", { table: 2, round: 1 })).rejects.toMatchObject({
    code: "STALE_VERSION",
  });
  await game.move("undoMove", { table: 1 });
  await game.move("undoMove", { table: 2 });
  expect((await game.get()).tables).toMatchObject([
    { round: 1, status: "CLOSED" },
    { status: "PLAYING" },
  ]);
});

test("a substitute who joins in round 3 and wins is in the standings, and ghosts are not", async () => {
  const league = await rollbook.league("A B C D E F G");
  const game = await league.bunco({ rules: { preset: "CLUB", sets: 1 } });
  await league.add("Sub", { asGuests: true });
  expect(seating(await game.get())).toMatch(/^ABCD [EFG-]{4}$/);

  for (let round = 1; round <= 6; round++) {
    if (round === 3) await game.move("joinGame", { playerId: league.ids.Sub });
    for (const { number, seats } of (await game.get()).tables) {
      const people = seats.flatMap(({ player }) => player ?? []);
      const winner = people.find(({ name }) => name === "Sub") ?? people[round % people.length];
      await game.move("enterTableTotals", {
        table: number,
        scores: [{ playerId: winner.id, won: true }],
      });
    }
  }
  const standings = await league.standings();
  expect(standings).toHaveLength(8);
  expect(standings.find(({ player }) => player.name === "Sub")).toMatchObject({
    roundsWon: 4,
    roundsLost: 0,
    luck: null,
  });
  expect(await league.standings("BUNCO", "includeGuests=false")).toHaveLength(7);
});

test("an undone arrival leaves the seat to the next latecomer", async () => {
  const league = await rollbook.league("Ann Bea Cy Dot");
  const game = await league.bunco({ playerIds: league.idsOf("Ann Bea") });
  await game.move("joinGame", { playerId: league.ids.Cy });
  await game.move("undoMove");
  await game.move("joinGame", { playerId: league.ids.Dot });
  expect(seating(await game.get())).toBe("AnnBeaDot");
  expect((await game.get("/moves")).nodes.map(({ player }) => player?.name)).toEqual([
    "Cy",
    undefined,
    "Dot",
  ]);
});

test("a game starts from the league's house rules, and keeps them when they change", async () => {
  const league = await rollbook.league("A B C D");
  await league.rest("PATCH", league.path, {
    buncoRules: { preset: "CLUB", sets: 2, wipeOut: true },
  });
  const house = await league.bunco({ rules: { sets: 3 } });
  const plain = await league.bunco({ rules: { preset: "SINGLE_TABLE" } });
  await league.rest("PATCH", league.path, { buncoRules: { wipeOut: false } });

  expect(await house.get()).toMatchObject({
    roundsInGame: 18,
    rules: { preset: "CLUB", wipeOut: true },
  });
  expect(await plain.get()).toMatchObject({
    roundsInGame: 6,
    rules: { partners: false, wipeOut: false },
  });
  expect((await league.get(`${league.path}/settings`)).buncoRules).toMatchObject({
    sets: 2,
    wipeOut: false,
  });
  await expect(
    league.rest("PATCH", league.path, { name: "New", farkleRules: { dice: 7 } }),
  ).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
  expect((await league.get(league.path)).name).toBe("Tuesdays");
});

test("an undo that arrives late does not take back a move of the next round", async () => {
  const game = await (await rollbook.league()).bunco();
  await game.roll("111 224");
  await expect(game.move("undoMove", { round: 1 })).rejects.toMatchObject({
    code: "STALE_VERSION",
  });
  await game.move("undoMove", { round: 2 });
  await game.move("undoMove", { round: 1 });
  expect(await game.get()).toMatchObject({ version: 4, roundsPlayed: 0 });
});

test("faces chosen for a club night pass the fuzzy die, unless the request says otherwise too", async () => {
  const league = await rollbook.league("A B C D");
  const game = await league.bunco({ ...CLUB, fuzzyDieRoll: [2, 4, 6] });
  await game.roll("624");
  expect((await game.get()).fuzzyDieHolder.name).toBe("A");
  await expect(
    league.bunco({ rules: { fuzzyDiePassesOn: "BUNCO" }, fuzzyDieRoll: [2, 4, 6] }),
  ).rejects.toMatchObject({ code: "BAD_USER_INPUT" });
});

test("totals queued for seats that another table's undo has changed are out of place, not malformed", async () => {
  const game = await (await rollbook.league("A B C D E F G H")).bunco(CLUB);
  const [head, second] = (await game.get()).tables;
  for (const table of [head, second]) await game.move("enterTableTotals", firstSeatWins(table));
  const { seats } = (await game.get()).tables[1];
  const cameDown = seats.find(({ player }) => player.name === "B").player;

  await game.move("undoMove", { table: 1 });
  await game.move("enterTableTotals", { table: 1, scores: [{ playerId: cameDown.id, won: true }] });
  await expect(
    game.move("enterTableTotals", {
      table: 2,
      round: 2,
      scores: [{ playerId: cameDown.id, won: true }],
    }),
  ).rejects.toMatchObject({
    code: "ILLEGAL_MOVE",
    message: expect.stringContaining("B is not at table 2"),
  });
});
