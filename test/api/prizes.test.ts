import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const paid = ({ awards }) =>
  awards.map(({ winners }) => winners.map(({ player, cents }) => `${player.name} ${cents}`).join());

async function farkleNight(league, totals, playedOn = "2026-03-05") {
  const cards = Object.entries(totals).map(([name, total]) => ({
    playerId: league.ids[name],
    total,
  }));
  const { game } = await league.post(`${league.path}/farkle-cards`, { playedOn, cards });
  const post = (part, body) => league.post(`/v1/games/${game.id}/${part}`, body);
  return Object.assign(league.game(game.id), {
    plan: (buyInCents, ...prizes) => post("prize-plan", { prizePlan: { buyInCents, prizes } }),
    award: (prize, names) => post("prizes", { prize, playerIds: names ? league.idsOf(names) : [] }),
  });
}

test("a game has its own plan, which a change to the league's does not reach", async () => {
  const league = await rollbook.league("Ann Bea", "UTC");
  const leaguePlan = (buyInCents) =>
    league.rest("PATCH", league.path, {
      farklePrizePlan: { buyInCents, prizes: [{ kind: "WINNER", percent: 100 }] },
    });
  await leaguePlan(100);
  const today = new Date().toISOString().slice(0, 10);
  const [own, following] = [
    await farkleNight(league, { Ann: 10_000, Bea: 500 }, today),
    await farkleNight(league, { Ann: 500, Bea: 10_000 }, today),
  ];
  await own.plan(700, { kind: "SECOND_PLACE", percent: 100 });
  await leaguePlan(200);
  expect([paid(await own.get("/prizes")), paid(await following.get("/prizes"))]).toEqual([
    ["Bea 1400"],
    ["Bea 400"],
  ]);
  expect(await (await league.buncoWonBy("Ann Bea")).get("/prizes")).toBeNull();

  await expect(own.plan(700, { kind: "MOST_BUNCOS", percent: 100 })).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
  expect(await own.plan(0)).toEqual({ prizePlan: null, prizes: null });
});

test("a tie is split until its roll-off is recorded, which survives a new buy-in, a new name and a merge", async () => {
  const league = await rollbook.league("Ann Bea Cat Dot Cathy");
  const night = await farkleNight(league, { Ann: 10_000, Bea: 4000, Cat: 4000, Dot: 500 });
  const prizes = [
    { kind: "SECOND_PLACE", percent: 50 },
    { kind: "THIRD_PLACE", percent: 25 },
    { kind: "BY_HAND", name: "Door prize" },
  ];
  const split = (await night.plan(100, ...prizes)).prizes;
  expect(paid(split)).toEqual(["Bea 100,Cat 100", "Bea 50,Cat 50", ""]);
  expect(split.awards[0].tied).toMatchObject([{ name: "Bea" }, { name: "Cat" }]);

  await expect(night.award(0, "Dot")).rejects.toMatchObject({ code: "CONFLICT" });
  await expect(night.award(2, "Cathy")).rejects.toMatchObject({ code: "CONFLICT" });
  await night.award(0, "Cat");
  await night.award(2, "Dot");
  await league.mutate("mergePlayers", { id: league.ids.Cathy, duplicateId: league.ids.Cat });
  prizes[2].name = "The door prize";
  expect(paid((await night.plan(200, ...prizes)).prizes)).toEqual([
    "Cathy 400",
    "Bea 200",
    "Dot 0",
  ]);
  expect(paid((await night.award(0)).prizes)[0]).toBe("Bea 200,Cathy 200");
});

test("a roll-off lapses when a correction takes its winner out of the tie", async () => {
  const league = await rollbook.league("Ann Bea Cat");
  const night = await farkleNight(league, { Ann: 10_000, Bea: 4000, Cat: 4000 });
  await night.plan(100, { kind: "SECOND_PLACE", percent: 100 });
  await night.award(0, "Cat");
  const cards = [10_000, 4000, 3000].map((total, seat) => ({
    playerId: league.idsOf()[seat],
    total,
  }));
  await night.move("enterFarkleCards", { cards });
  expect(paid(await night.get("/prizes"))).toEqual(["Bea 300"]);
  await night.move("undoMove");
  expect(paid(await night.get("/prizes"))).toEqual(["Cat 300"]);
});

test("a roll-off for second place does not count while its winner shares first", async () => {
  const league = await rollbook.league("Ann Bea Cat");
  const night = await farkleNight(league, { Ann: 10_500, Bea: 10_000, Cat: 10_000 });
  await night.plan(
    100,
    { kind: "THIRD_PLACE", percent: 20 },
    { kind: "SECOND_PLACE", percent: 30 },
    { kind: "WINNER", percent: 50 },
  );
  await night.award(1, "Bea");
  const cards = league.idsOf().map((playerId) => ({ playerId, total: 10_000 }));
  await night.move("enterFarkleCards", { cards });
  expect(paid(await night.get("/prizes"))).toEqual([
    "Ann 20,Bea 20,Cat 20",
    "Ann 30,Bea 30,Cat 30",
    "Ann 50,Bea 50,Cat 50",
  ]);

  await expect(night.award(1, "Cat")).rejects.toThrow("Settle that one first");
  expect(paid((await night.award(2, "Ann")).prizes)).toEqual(["Cat 60", "Bea 90", "Ann 150"]);
});

test("an odd cent goes to the player who entered first, wherever a latecomer sits", async () => {
  const league = await rollbook.league("Ann Bea Cat");
  const game = await league.farkle({
    playerIds: league.idsOf("Ann Bea"),
    rules: { tie: "SHARED" },
  });
  await game.move("joinGame", { playerId: league.ids.Cat, seat: 1 });
  const cards = [10_000, 500, 10_000].map((total, player) => ({
    playerId: league.idsOf()[player],
    total,
  }));
  await game.move("enterFarkleCards", { cards });
  const { prizes } = await league.post(`/v1/games/${game.id}/prize-plan`, {
    prizePlan: { buyInCents: 25, prizes: [{ kind: "WINNER", percent: 100 }] },
  });
  expect(paid(prizes)).toEqual(["Ann 38,Cat 37"]);
});

test("a prize by hand is refused for someone who is not in the results", async () => {
  const league = await rollbook.league("Ann Bea Cat");
  const game = await league.bunco({ playerIds: league.idsOf("Ann Bea") });
  const post = (part, body) => league.post(`/v1/games/${game.id}/${part}`, body);
  const give = (name) => post("prizes", { prize: 0, playerIds: league.idsOf(name) });
  await post("prize-plan", {
    prizePlan: { buyInCents: 500, prizes: [{ kind: "BY_HAND", name: "Door prize", cents: 300 }] },
  });
  await game.roll("111");
  await game.move("joinGame", { playerId: league.ids.Cat });
  await give("Bea");
  await game.move("endGameEarly");

  await expect(give("Cat")).rejects.toMatchObject({ code: "CONFLICT" });
  expect(paid(await game.get("/prizes"))).toEqual(["Bea 300"]);
  expect(paid((await give("Ann")).prizes)).toEqual(["Ann 300"]);
});

test("a prize that cannot be given yet is refused with the reason", async () => {
  const league = await rollbook.league("Ann Bea");
  const game = await league.bunco();
  const post = (part, body) => league.post(`/v1/games/${game.id}/${part}`, body);
  const give = () => post("prizes", { prize: 0, playerIds: league.idsOf("Ann") });
  await expect(give()).rejects.toThrow("There is no prize plan here");
  await post("prize-plan", {
    prizePlan: { buyInCents: 500, prizes: [{ kind: "WINNER", percent: 100 }] },
  });
  await expect(give()).rejects.toThrow("until play is over");
});
