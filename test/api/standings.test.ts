import { expect, test } from "@jest/globals";
import { parse } from "csv-parse/sync";
import { between, seeded } from "../support/random.ts";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const order = (standings) =>
  standings.map(({ rank, player }) => `${rank ?? "-"}${player.name}`).join(" ");

function record(league, kind, playedOn, cards) {
  return league.post(`${league.path}/${kind}-cards`, {
    playedOn,
    acceptDiscrepancy: true,
    cards: Object.entries(cards).map(([name, card]) => ({ playerId: league.ids[name], ...card })),
  });
}

test("ties are broken by default, and a league or a query can choose otherwise", async () => {
  const league = await rollbook.league("A B C D");
  await record(league, "bunco", "2026-01-05", {
    A: { wins: 4, buncos: 0, points: 90 },
    D: { wins: 2, losses: 4 },
  });
  await record(league, "bunco", "2026-02-05", {
    B: { wins: 4, buncos: 2, points: 100 },
    D: { wins: 2, losses: 4 },
  });
  await record(league, "bunco", "2026-03-05", {
    C: { wins: 5, buncos: 0 },
    A: { wins: 0 },
    D: { wins: 1, losses: 5 },
  });
  const ranked = async (query) => order(await league.standings("BUNCO", query));
  expect(await ranked()).toBe("1C 2B 3A 4D");
  expect(await ranked("thenBy=[]")).toBe("1A 1B 1C 4D");
  expect(await ranked("rankBy=GAMES_PLAYED")).toBe("1D 2A 3C 4B");
  expect(await ranked("rankBy=ROUNDS_LOST&thenBy=GAMES_PLAYED")).toBe("1D -A -B -C");
  // A's second card has no points, so it does not halve her average.
  expect(await league.standings("BUNCO", "rankBy=AVERAGE_POINTS&first=2")).toMatchObject([
    { averagePoints: 100 },
    { averagePoints: 90 },
  ]);

  const save = (ranking) =>
    league.rest("PATCH", league.path, { rankings: [{ kind: "BUNCO", ...ranking }] });
  await save({ order: ["ROUNDS_WON", "GAMES_PLAYED"], minimumGames: 2 });
  expect(await ranked()).toBe("1D 2A -B -C");
  expect(await ranked("minimumGames=0")).toBe("1D 2C 3A 4B");
  await expect(save({ order: ["BEST_TURN"] })).rejects.toThrow(
    "Bunco cannot be ranked by BEST_TURN",
  );
  expect((await league.get(`${league.path}/settings`)).rankings).toEqual([
    { kind: "BUNCO", order: ["ROUNDS_WON", "GAMES_PLAYED"], minimumGames: 2 },
    { kind: "FARKLE", order: ["GAMES_WON", "OPPONENTS_BEATEN"], minimumGames: 0 },
  ]);
});

test("a query's own figure leaves all of the league's to break ties", async () => {
  const league = await rollbook.league("A B");
  await record(league, "bunco", "2026-01-05", {
    A: { wins: 3, losses: 3, minis: 0 },
    B: { wins: 3, losses: 3, minis: 2 },
  });
  const figures = ["GAMES_WON", "GAMES_PLAYED", "WIN_RATE", "ROUNDS_WON", "MINIS"];
  await league.rest("PATCH", league.path, { rankings: [{ kind: "BUNCO", order: figures }] });
  expect(order(await league.standings("BUNCO", "rankBy=ROUNDS_LOST"))).toBe("1B 2A");
});

test("in Farkle, second of six stands above second of two", async () => {
  const league = await rollbook.league("A B C D E F G");
  const totals = (names) =>
    Object.fromEntries([...names].map((name, place) => [name, { total: 10_000 - 500 * place }]));
  await record(league, "farkle", "2026-01-05", totals("AB"));
  await record(league, "farkle", "2026-01-05", totals("AGFEDC"));
  const standings = await league.standings("FARKLE");
  expect(order(standings)).toBe("1A 2G 3F 4E 5D 6B 6C");
  expect(standings.map(({ opponentsBeaten }) => opponentsBeaten)).toEqual([
    1, 0.8, 0.6, 0.4, 0.2, 0, 0,
  ]);
});

test("a 14-player club's year names one champion, and accounts for every cent", async () => {
  const names = [..."ABCDEFGHIJKLMN"];
  const league = await rollbook.league(names.join(" "));
  const prizes = [
    { kind: "WINNER", percent: 45 },
    { kind: "MOST_BUNCOS", percent: 30 },
    { kind: "MOST_LOSSES", cents: 1000 },
    { kind: "HOUSE", percent: 5, name: "Christmas party" },
  ];
  await league.rest("PATCH", league.path, {
    buncoRules: { preset: "CLUB", sets: 1 },
    prizePlan: { buyInCents: 500, prizes },
  });
  const { season } = await league.post(`${league.path}/seasons`, {
    name: "2026",
    startsOn: "2026-01-01",
    endsOn: "2026-12-31",
  });
  await record(league, "bunco", "2025-12-04", {
    A: { wins: 6, buncos: 20 },
    B: { wins: 0 },
    C: { wins: 6 },
    D: { wins: 0 },
  });

  const random = seeded(2026);
  const sums = Object.fromEntries(
    names.map((name) => [name, { name, games: 0, rounds: 0, buncos: 0, cents: 0 }]),
  );
  for (let month = 1; month <= 12; month++) {
    const day = `2026-${String(month).padStart(2, "0")}-05`;
    const { event } = await league.post(`${league.path}/events`, {
      name: `Night ${month}`,
      day,
      hostId: league.ids[names[month]],
    });
    const game = await league.bunco({ eventId: event.id, playedAt: `${day}T19:00:00-06:00` });
    for (let { tables } = await game.get(); tables.length > 0; ) {
      const moves = tables.map(({ number: table, round, seats }) => {
        const people = seats.filter(({ player }) => player);
        const { player } = people[between(random, 0, people.length - 1)];
        const scores = [{ playerId: player.id, won: true, buncos: between(random, 0, 1) }];
        return { enterTableTotals: { table, round, scores, idempotencyKey: `${round}/${table}` } };
      });
      ({ tables } = (await league.post(`/v1/games/${game.id}/moves`, { moves })).game);
    }
    for (const { player, rank, wins, buncos } of (await game.get()).scorecards) {
      const sum = sums[player.name];
      Object.assign(sum, {
        games: sum.games + Number(rank === 1),
        rounds: sum.rounds + wins,
        buncos: sum.buncos + buncos,
      });
    }
    for (const { player, cents } of (await game.get("/prizes")).awards.flatMap(
      ({ winners }) => winners,
    ))
      sums[player.name].cents += cents;
  }

  const inSeason = `seasonId=${season.id}`;
  const best = Object.values(sums).sort(
    (a, b) => b.games - a.games || b.rounds - a.rounds || b.buncos - a.buncos,
  );
  expect((await league.standings("BUNCO", inSeason)).map(({ player }) => player.name)).toEqual(
    best.map(({ name }) => name),
  );
  const awards = await league.get(`${league.path}/awards?kind=BUNCO&${inSeason}`);
  expect(awards[0]).toMatchObject({
    figure: null,
    value: best[0].games,
    players: [{ name: best[0].name }],
  });
  expect(awards.find(({ figure }) => figure === "BUNCOS").value).toBe(
    Math.max(...best.map(({ buncos }) => buncos)),
  );
  expect(awards.find(({ figure }) => figure === "GAMES_PLAYED").players).toHaveLength(14);

  const winnings = await league.get(`${league.path}/winnings?${inSeason}`);
  const won = winnings.players.reduce((sum, { cents }) => sum + cents, 0);
  expect(winnings).toMatchObject({
    potCents: 84_000,
    houseCents: 4200,
    unclaimedCents: 84_000 - 4200 - won,
  });
  for (const { name, cents } of best) {
    expect(await league.get(`/v1/players/${league.ids[name]}/winnings?${inSeason}`)).toEqual({
      cents,
    });
  }

  const mostBuncos = async (query) =>
    (await league.get(`${league.path}/records?${query}`)).find(({ kind }) => kind === "MOST_BUNCOS")
      .value;
  expect(await mostBuncos("")).toBe(20);
  expect(await mostBuncos(inSeason)).toBeLessThanOrEqual(6);
  expect((await league.get(`/v1/players/${league.ids.A}/results?${inSeason}`)).nodes).toHaveLength(
    12,
  );
  expect((await league.get(`${league.path}/events?${inSeason}`)).nodes).toHaveLength(12);
});

test("a figure that a card left out is unknown everywhere, and a written 0 is 0", async () => {
  const league = await rollbook.league();
  const cards = [
    { playerId: league.ids.Ann, wins: 4 },
    { playerId: league.ids.Bea, wins: 2, losses: 4, buncos: 0 },
  ];
  const { game } = await league.post(`${league.path}/bunco-cards`, {
    playedOn: "2026-01-02",
    cards,
  });
  const buncosIn = async (file) => {
    const response = await league.fetch("GET", `${league.path}/${file}.csv?kind=BUNCO`);
    return parse(await response.text(), { columns: true, bom: true }).map(({ Buncos }) => Buncos);
  };

  expect(game.scorecards).toMatchObject([
    { losses: null, buncos: null },
    { losses: 4, buncos: 0 },
  ]);
  expect(await league.standings()).toMatchObject([
    { roundsLost: null, buncos: null },
    { roundsLost: 4, buncos: 0 },
  ]);
  expect(await buncosIn("standings")).toEqual(["", "0"]);
  expect(await buncosIn("results")).toEqual(["", "0"]);
});
