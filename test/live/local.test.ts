import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";
import { watch } from "./watcher.ts";

const rollbook = useRollbook();

test("first", async () => {
  const league = await rollbook.league();
  const game = await league.bunco();
  const watcher = await watch(league, game);
  await watcher.reaches(0);
  await game.roll("123");
  await watcher.reaches(1);
  expect(watcher.versions).toEqual([0, 1]);
});
