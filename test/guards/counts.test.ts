import { expect, jest, test } from "@jest/globals";
import { costs, limits } from "../../src/limits.ts";
import { useRollbook } from "../support/rollbook.ts";
import { exportPages, importPages } from "../transfer/support.ts";
import { outcomeOf, post } from "./world.ts";

const rollbook = useRollbook();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ask = (query) => post(rollbook.as(), { query });

test("a league takes its last season, and no more", async () => {
  const league = await rollbook.league();
  const add = async (index) => {
    const day = `${1950 + index}-01-01`;
    const season = { name: day, startsOn: day, endsOn: day };
    return (await outcomeOf(league.fetch("POST", `${league.path}/seasons`, season))).code;
  };
  for (let index = 0; index < limits.seasonsInLeague; index++) expect(await add(index)).toBe("OK");
  expect(await add(limits.seasonsInLeague)).toBe("LIMIT_EXCEEDED");
}, 30_000);

test("the solver runs as often as the cost allows, and no more", async () => {
  const league = await rollbook.league();
  const game = await league.farkle();
  const advise = (count) =>
    game.query(
      `... on FarkleGame { ${times(count, (index) => `a${index}: advice { __typename }`)} }`,
    );
  const most = Math.floor(limits.queryCost / costs.solver);
  expect(Object.keys(await advise(most))).toHaveLength(most);
  await expect(advise(most + 1)).rejects.toThrow(/in cost/);
}, 30_000);

test("a query may be as deep as the limit, and no deeper", async () => {
  const league = await rollbook.league();
  const circle = ["results(first: 1)", "nodes", "game", "winners"];
  const nested = (depth) => {
    const inner = times(depth - 2, (index) => `${circle[index % circle.length]} {`).join(" ");
    const query = `{ player(id: "${league.ids.Ann}") { ${inner} __typename ${"}".repeat(depth)}`;
    return post(league, { query });
  };
  expect((await nested(limits.queryDepth)).code).toBe("OK");
  expect((await nested(limits.queryDepth + 1)).message).toMatch(/levels deep/);
});

test("an answer lists no more errors than the limit", async () => {
  const { body } = await ask(
    `{ ${times(limits.errorsInAnswer + 50, (index) => `unknown${index}`)} }`,
  );
  expect(body.errors).toHaveLength(limits.errorsInAnswer);
});

test("a league takes its last player and its last key, and no more", async () => {
  const league = await rollbook.league("");
  const fill = (table, columns, values, count) =>
    rollbook.database.sql(
      `INSERT INTO "${table}" (id, "leagueId", ${columns})
       SELECT gen_random_uuid(), $1, ${values} FROM generate_series(1, ${count}) n`,
      [league.id],
    );
  await fill("Player", `name, "nameKey"`, "n, n", limits.playersInLeague - 1);
  await fill("AccessKey", `role, "secretHash"`, "'VIEWER', n", limits.activeKeysInLeague - 2);

  await league.add("Last");
  await league.keyFor("VIEWER");
  await expect(league.add("More")).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  await expect(league.keyFor("VIEWER")).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
});

test("a game takes its last move, and after that only an end", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  await rollbook.database.sql(
    `UPDATE "Game" SET version = $2::int, snapshot = jsonb_set(snapshot::jsonb, '{version}', to_jsonb($2::int))::json WHERE id = $1`,
    [game.id, limits.movesInGame - 1],
  );
  await game.roll("111");
  await expect(game.roll("222")).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  expect(await game.move("endGameEarly")).toMatchObject({ game: { status: "FINISHED" } });
  // Its log lacks the moves that were skipped above, so it must not stay for the audit.
  const { name } = await league.rest("GET", league.path);
  await league.rest("DELETE", `${league.path}?${new URLSearchParams({ name })}`);
});

test("a game takes its last correction, and after that only play", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  await game.roll("111");
  const marks = [{ playerId: league.idsOf()[0], buncos: 0 }];
  const correct = () => game.move("correctRound", { round: 1, marks });
  const moves = times(limits.adjustmentsInGame - 1, (index) => ({
    correctRound: { round: 1, marks, idempotencyKey: `${index}` },
  }));
  await league.post(`/v1/games/${game.id}/moves`, { moves });
  await correct();
  await expect(correct()).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });

  // An undone correction is still in the log.
  await game.move("undoMove");
  await expect(correct()).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  expect(await game.roll("222")).toMatchObject({ game: { version: 1003 } });
});

test("an event does not move without a game that has no room for the move", async () => {
  const league = await rollbook.league();
  const day = "2024-03-15";
  const { event } = await league.post(`${league.path}/events`, { name: "March", day });
  const game = await league.bunco({ eventId: event.id, playedAt: `${day}T18:00:00Z` });
  const path = `/v1/events/${event.id}`;
  const limit = jest.replaceProperty(limits, "movesInGame", 0);
  const refusal = await league.rest("PATCH", path, { day: "2024-03-22" }).catch((error) => error);
  limit.restore();
  expect(refusal).toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining(game.id),
  });
  expect(await league.get(path)).toMatchObject({ day });
});

test("a game that is over the limit on corrections still imports, verifies and takes an undo", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  const correct = (client) => client.game(game.id).move("correctFuzzyDie");
  for (let made = 0; made < 3; made++) await correct(league);
  const limit = jest.replaceProperty(limits, "adjustmentsInGame", 2);
  const pages = await exportPages(league);
  await league.mutate("deleteLeague", { leagueId: league.id, name: "Tuesdays" });
  const restored = await importPages(rollbook, pages);
  expect(await restored.post(`${league.path}/verify`, {})).toMatchObject({ differences: [] });
  await expect(correct(restored)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  expect(await restored.game(game.id).move("undoMove")).toMatchObject({ game: { version: 4 } });
  limit.restore();
});

test("a game takes its last player, and no more", async () => {
  const league = await rollbook.league(
    times(limits.playersInGame + 1, (index) => `P${index}`).join(" "),
  );
  const [first, second, ...others] = league.idsOf();
  const game = await league.bunco({ playerIds: [first, second] });
  const moves = others.flatMap((playerId) =>
    ["joinGame", "leaveGame"].map((name) => ({
      [name]: { playerId, idempotencyKey: name + playerId },
    })),
  );
  const { refusal, game: after } = await league.post(`/v1/games/${game.id}/moves`, { moves });
  expect(refusal).toMatchObject({ index: moves.length - 2, code: "LIMIT_EXCEEDED" });
  expect(after.scorecards).toHaveLength(limits.playersInGame);
});

test("the whole sheet of the largest club night is within the cost", async () => {
  const league = await rollbook.league(
    times(limits.playersInGame, (index) => `P${index}`).join(" "),
  );
  const game = await league.bunco({ rules: { preset: "CLUB", sets: 6 } });
  for (let now = await game.get(); now.status === "IN_PROGRESS"; ) {
    const moves = now.tables.map(({ number, round, seats }) => ({
      enterTableTotals: {
        table: number,
        scores: [{ playerId: seats[0].player.id, won: true }],
        idempotencyKey: `${round} ${number}`,
      },
    }));
    now = (await league.post(`/v1/games/${game.id}/moves`, { moves })).game;
  }
  const { rounds } = await game.query(
    "... on BuncoGame { rounds { number marks { player { id } result buncos minis points } } }",
  );
  expect(rounds.flatMap(({ marks }) => marks)).toHaveLength(limits.playersInGame * 36);
});
