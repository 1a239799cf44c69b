import { beforeAll, expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const made = {};

async function fill(games, names) {
  const league = await rollbook.league(names);
  for (let count = 0; count < games; count++) {
    const playedAt = `2026-0${1 + (count % 2)}-01T00:00:00Z`;
    await (await league.buncoWonBy(names, { playedAt })).move("undoMove");
    made.farkle = await league.farkle({ firstPlayerId: league.ids.A, playedAt });
    await made.farkle.roll("22346 22346 22346 22346 22346");
    await league.buncoWonBy(names, { playedAt });
  }
  return league;
}

beforeAll(async () => {
  made.small = await fill(1, "A B");
  made.league = await fill(4, "A B C D E F G");
});

test.each([
  ["players", 7, () => `${made.league.path}/players?`],
  ["games", 12, () => `${made.league.path}/games?`],
  ["finished Bunco games", 4, () => `${made.league.path}/games?kind=BUNCO&status=FINISHED&`],
  ["standings", 7, () => `${made.league.path}/standings?kind=BUNCO&`],
  ["results", 4, () => `/v1/players/${made.league.ids.A}/results?`],
  ["moves", 5, () => `/v1/games/${made.farkle.id}/moves?`],
  ["turns", 5, () => `/v1/games/${made.farkle.id}/turns?`],
])("small pages of %s add up to the whole list", async (_, count, path) => {
  const { league } = made;
  const whole = (await league.get(path())).nodes;
  const pages = [await league.get(`${path()}first=2`)];
  while (pages.at(-1).pageInfo.hasNextPage)
    pages.push(await league.get(`${path()}first=2&after=${pages.at(-1).pageInfo.endCursor}`));

  expect(whole).toHaveLength(count);
  expect(pages).toHaveLength(Math.ceil(count / 2));
  expect(pages.flatMap(({ nodes }) => nodes)).toEqual(whole);
  await expect(league.get(`${path()}first=201`)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  await expect(league.get(`${path()}first=-1`)).rejects.toMatchObject({ code: "BAD_USER_INPUT" });
  for (const forged of ["nonsense", btoa('"x"'), btoa("1e99"), btoa('["2026-13-45","1"]')]) {
    await expect(league.get(`${path()}after=${forged}`)).rejects.toMatchObject({
      code: "BAD_USER_INPUT",
    });
  }
});

test("games are listed with the latest played first", async () => {
  const dates = (await made.league.get(`${made.league.path}/games`)).nodes.map(
    ({ playedAt }) => playedAt,
  );
  expect(dates).toEqual(dates.toSorted().reverse());
});

test("a log pages backwards, and from any edge", async () => {
  const page = async (args) =>
    (
      await made.farkle.query(
        `moves(${args}) { edges { cursor node { number } } pageInfo { hasPreviousPage } }`,
      )
    ).moves;
  const numbers = ({ edges }) => edges.map(({ node }) => node.number);
  const tail = await page("last: 2");
  expect(numbers(tail)).toEqual([4, 5]);
  expect(numbers(await page(`after: "${tail.edges[0].cursor}"`))).toEqual([5]);
  const head = await page(`last: 9, before: "${tail.edges[0].cursor}"`);
  expect([numbers(head), head.pageInfo.hasPreviousPage]).toEqual([[1, 2, 3], false]);
});

test("the number of statements does not grow with the rows returned", async () => {
  const statementsFor = (league) =>
    rollbook.countStatements(() =>
      league.graphql(`{ league(id: "${league.id}") {
        standings(kind: BUNCO, first: 10) { nodes { player { name results(first: 5) { nodes { game { version } } } } } }
        players(first: 10) { nodes { standing(kind: BUNCO) { rank } headToHead(opponentId: "${league.ids.A}") { games } } }
        games(first: 20) { nodes {
          winners { name }
          moves(first: 10) { nodes { player { name } sentWith { role } ... on UndoMove { undid { number } } } }
          ... on BuncoGame { rounds { marks { player { name } } } prizes { potCents } }
          ... on FarkleGame { turns(first: 10) { nodes { player { name } rolls { dice } } } }
        } }
      } }`),
    );
  expect(await statementsFor(made.league)).toBe(await statementsFor(made.small));
});

test("polling an unchanged game costs no body", async () => {
  const poll = (etag) =>
    made.league.fetch("GET", `/v1/games/${made.farkle.id}`, undefined, { "If-None-Match": etag });
  const etag = (await poll('"none"')).headers.get("etag");
  expect((await poll(etag)).status).toBe(304);
  await made.league.rest("PATCH", `/v1/players/${made.league.ids.G}`, { name: "Gil" });
  expect((await poll(etag)).status).toBe(200);
});
