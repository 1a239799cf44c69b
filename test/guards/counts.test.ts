import { expect, test } from "@jest/globals";
import { costs, limits } from "../../src/limits.ts";
import { useRollbook } from "../support/rollbook.ts";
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
