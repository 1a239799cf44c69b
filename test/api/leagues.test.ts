import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const ranks = (standings) =>
  standings.map(({ rank, player }) => `${rank} ${player.name}`).join(", ");

test.each(["Mars/Olympus", "+05:00", ""])("the time zone %j is refused", async (timeZone) => {
  await expect(rollbook.league("", timeZone)).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
    message: expect.stringContaining("IANA"),
  });
});

test("names that people read as one are one player", async () => {
  const league = await rollbook.league("Zoë Strauß");
  const add = (...names) => league.post(`${league.path}/players`, { names });
  for (const name of ["zoë", " Zoe\u0308", "Zo\u200bë", "STRAUSS"]) {
    await expect(add("New", name)).rejects.toMatchObject({ code: "NAME_TAKEN" });
  }
  await expect(add("Mary  Jo", "mary jo")).rejects.toMatchObject({ code: "NAME_TAKEN" });
  for (const name of [" ", "\u200b", "a\u0000b", "a\ud800"]) {
    await expect(add(name)).rejects.toMatchObject({ code: "BAD_USER_INPUT" });
  }
  await add("Zoe", " =1+1 ", "<b>Al</b>");
  const { nodes } = await league.get(`${league.path}/players`);
  expect(nodes.map(({ name }) => name)).toEqual(["Zoë", "Strauß", "Zoe", "=1+1", "<b>Al</b>"]);
});

test("a name can be taken out of a key's label, and a revoked key stays revoked", async () => {
  const league = await rollbook.league();
  const { accessKey } = await league.post(`${league.path}/keys`, {
    role: "VIEWER",
    label: "Zelda's phone",
  });
  await league.mutate("revokeAccessKey", { id: accessKey.id });
  expect(
    await league.rest("PATCH", `/v1/keys/${accessKey.id}`, { label: "A phone" }),
  ).toMatchObject({
    accessKey: { label: "A phone", revokedAt: expect.any(String) },
  });
  const { nodes } = await league.get(`${league.path}/keys`);
  expect(nodes.map(({ label }) => label)).toEqual([null, "A phone"]);
});

test("a key stops working the moment it is revoked, and the last organizer's cannot be", async () => {
  const league = await rollbook.league();
  const viewer = await league.keyFor("VIEWER");
  expect(await viewer.get("/v1/viewer")).toMatchObject({
    role: "VIEWER",
    league: { id: league.id },
  });
  await league.mutate("revokeAccessKey", { id: viewer.keyId });
  await expect(viewer.get(league.path)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });

  const { keyId } = await league.get("/v1/viewer");
  await expect(league.mutate("revokeAccessKey", { id: keyId })).rejects.toMatchObject({
    code: "CONFLICT",
  });
  const stored = await rollbook.database.prisma.accessKey.findMany({
    where: { leagueId: league.id },
  });
  expect(JSON.stringify(stored)).not.toContain(league.key);
});

test("the operator replaces a lost organizer key, and the lost one stops working", async () => {
  const league = await rollbook.league();
  const { secret } = await rollbook.operator.post(`${league.path}/organizer-key`);
  expect((await rollbook.as(secret).get("/v1/viewer")).role).toBe("ORGANIZER");
  await expect(league.get(league.path)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
});

test("standings follow each game at once, and rank as asked", async () => {
  const league = await rollbook.league("Ann Bea Cy");
  await league.buncoWonBy("Ann Bea");
  expect(ranks(await league.standings())).toBe("1 Ann, 2 Bea");
  await league.buncoWonBy("Bea Cy");
  await league.buncoWonBy("Bea Cy");

  expect(ranks(await league.standings())).toBe("1 Bea, 2 Ann, 3 Cy");
  expect(ranks(await league.standings("BUNCO", "rankBy=WIN_RATE"))).toBe("1 Ann, 2 Bea, 3 Cy");
  expect(ranks(await league.standings("BUNCO", "rankBy=WIN_RATE&minimumGames=2"))).toBe(
    "1 Bea, 2 Cy, null Ann",
  );
  await expect(league.standings("FARKLE", "rankBy=BUNCOS")).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
});

test("a game belongs to a season by the league's calendar, and moves with its date", async () => {
  const league = await rollbook.league();
  const lateOnNewYearsEve = "2027-01-01T05:59:00Z";
  const game = await league.buncoWonBy("Ann Bea", { playedAt: lateOnNewYearsEve });
  const season = async (year) =>
    (
      await league.post(`${league.path}/seasons`, {
        name: year,
        startsOn: `${year}-01-01`,
        endsOn: `${year}-12-31`,
      })
    ).season.id;
  const seasons = [await season("2026"), await season("2027")];
  const playersIn = () =>
    Promise.all(
      seasons.map(async (id) => (await league.standings("BUNCO", `seasonId=${id}`)).length),
    );
  expect(await playersIn()).toEqual([2, 0]);

  const before = await game.get();
  await game.move("correctDate", { playedAt: "2027-01-01T00:00:00-06:00" });
  expect(await game.get()).toEqual({ ...before, playedAt: "2027-01-01T06:00:00.000Z", version: 7 });
  expect(await playersIn()).toEqual([0, 2]);
  expect((await league.get(`${league.path}/games?seasonId=${seasons[1]}`)).nodes).toHaveLength(1);

  await league.rest("PATCH", league.path, { timeZone: "America/Los_Angeles" });
  expect(await playersIn()).toEqual([2, 0]);
  await league.rest("PATCH", `/v1/seasons/${seasons[1]}`, { startsOn: "2026-12-31" });
  expect(await playersIn()).toEqual([2, 2]);
  await expect(
    league.rest("PATCH", `/v1/seasons/${seasons[1]}`, { endsOn: "2026-01-01" }),
  ).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
  await league.rest("DELETE", `/v1/seasons/${seasons[0]}`);
  await expect(playersIn()).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("a player's page has her standing, her games and her record against another", async () => {
  const league = await rollbook.league("Ann Bea Cy");
  await league.buncoWonBy("Ann Bea Cy", { playedAt: "2026-01-01T00:00:00Z" });
  const latest = await league.buncoWonBy("Cy Bea", { playedAt: "2026-02-01T00:00:00Z" });

  const { player } = await league.graphql(`{ player(id: "${league.ids.Bea}") {
    bunco: standing(kind: BUNCO) { rank gamesPlayed } farkle: standing(kind: FARKLE) { rank }
    results(first: 1) { nodes { rank roundsLost game { id } } pageInfo { hasNextPage } }
    headToHead(opponentId: "${league.ids.Cy}") { games ahead behind level }
  } }`);
  expect(player).toEqual({
    bunco: { rank: 3, gamesPlayed: 2 },
    farkle: null,
    results: {
      nodes: [{ rank: 2, roundsLost: 6, game: { id: latest.id } }],
      pageInfo: { hasNextPage: true },
    },
    headToHead: { games: 2, ahead: 0, behind: 1, level: 1 },
  });
  expect((await league.get(`${league.path}/records`))[0]).toMatchObject({
    kind: "MOST_ROUNDS_WON",
    value: 6,
    player: { name: "Ann" },
    playedAt: "2026-01-01T00:00:00.000Z",
  });
});

test("two entries for one person merge, unless they played in the same game", async () => {
  const league = await rollbook.league("Ann Annie Bea");
  await league.buncoWonBy("Ann Bea");
  const game = await league.buncoWonBy("Annie Bea");
  const merge = (kept, duplicate) =>
    league.post(`/v1/players/${league.ids[kept]}/merge`, { duplicateId: league.ids[duplicate] });

  await expect(merge("Ann", "Bea")).rejects.toMatchObject({ code: "CONFLICT" });
  await expect(merge("Ann", "Ann")).rejects.toMatchObject({ code: "BAD_USER_INPUT" });
  await merge("Ann", "Annie");
  expect(await league.standings()).toMatchObject([
    { player: { name: "Ann" }, gamesWon: 2 },
    { gamesPlayed: 2 },
  ]);
  expect((await game.get()).winners).toMatchObject([{ id: league.ids.Ann }]);
  await expect(league.get(`/v1/players/${league.ids.Annie}`)).rejects.toMatchObject({
    code: "NOT_FOUND",
  });
});

test("an erased player's name is gone, and her games are whole", async () => {
  const league = await rollbook.league("Wilhelmina Bea");
  const game = await league.buncoWonBy("Wilhelmina Bea");
  await league.post(`/v1/players/${league.ids.Wilhelmina}/erase`);

  const rows = await rollbook.database.prisma.player.findMany({ where: { leagueId: league.id } });
  const everything = [rows, await game.get(), await game.get("/moves"), await league.standings()];
  expect(JSON.stringify(everything)).not.toMatch(/wilhelmina/i);
  expect((await league.standings())[0]).toMatchObject({
    player: { isArchived: true },
    gamesWon: 1,
  });
  expect((await league.get(`${league.path}/players`)).nodes).toHaveLength(1);
  expect((await league.get(`${league.path}/players?includeArchived=true`)).nodes).toHaveLength(2);
});

test("deleting a league leaves no row of it, and touches no other", async () => {
  const countRows = async () => {
    const tables = await rollbook.database.sql(
      "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
      [],
    );
    return Promise.all(
      tables.map(({ tablename }) =>
        rollbook.database.sql(`SELECT count(*) FROM "${tablename}"`, []),
      ),
    );
  };
  const before = await countRows();
  const league = await rollbook.league();
  await league.post(`${league.path}/seasons`, {
    name: "All",
    startsOn: "2000-01-01",
    endsOn: "2100-01-01",
  });
  await league.buncoWonBy("Ann Bea");
  await (await league.farkle({ firstPlayerId: league.ids.Ann })).roll("22346");
  // These are more players than one step deletes.
  const names = Array.from({ length: 1000 }, (_, index) => `Guest ${index}`);
  await league.post(`${league.path}/players`, { names });

  await expect(league.rest("DELETE", `${league.path}?name=Mondays`)).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
  expect(await league.rest("DELETE", `${league.path}?name=Tuesdays`)).toEqual({ isDone: true });
  expect(await countRows()).toEqual(before);
});
