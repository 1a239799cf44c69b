import { expect, test } from "@jest/globals";
import { until } from "../live/watcher.ts";
import { useRollbook } from "../support/rollbook.ts";
import { loseAnswer, onRequests } from "./bad-network.ts";
import { describeInBrowser } from "./browser.ts";

describeInBrowser("prizes on the page", (open) => {
  const rollbook = useRollbook();

  const phoneAt = async (key, path) => (await (await open()).join(key)).visit(path);

  /** Ann and Bea share first place, and Cat is last. */
  async function tiedNight(prizePlan?) {
    const league = await rollbook.league("Ann Bea Cat");
    const cards = league.idsOf().map((playerId, place) => ({ playerId, wins: place < 2 ? 3 : 0 }));
    const rules = { fuzzyDieEarnsWin: false };
    const input = { leagueId: league.id, playedOn: "2026-03-03", rules, cards };
    const { game } = await league.mutate("recordBuncoGame", input, "game { id }");
    const setPlan = (plan) => league.mutate("setGamePrizes", { gameId: game.id, prizePlan: plan });
    if (prizePlan) await setPlan(prizePlan);
    return { league, setPlan, sheet: `games/${game.id}/sheet` };
  }

  test("Setup offers Farkle only the prizes that it can award, and leaves Bunco's alone", async () => {
    const league = await rollbook.league();
    const laptop = await phoneAt(league, "settings");
    await laptop.unfold("Farkle prizes");
    await laptop.sees("played in the last 24 hours");
    expect(await laptop.field("Prize 1").locator("option").allTextContents()).toEqual([
      "None",
      "Winner",
      "Second place",
      "Third place",
      "Most points",
      "Given by hand",
      "The house or a charity",
    ]);
    await laptop.choose("Prize 1", "Winner");
    await laptop.fill({ "Buy-in for each player": 2, "Amount of prize 1": 100 });
    await laptop.tap("Save the prizes");
    await laptop.sees("Saved.");
    expect(await league.get(`${league.path}/settings`)).toMatchObject({
      prizePlan: null,
      farklePrizePlan: { buyInCents: 200, prizes: [{ kind: "WINNER", percent: 100 }] },
    });
  });

  test("an old night is given its own plan, with a gift and a charity, to the cent", async () => {
    const { league, sheet } = await tiedNight();
    const phone = await phoneAt(league, sheet);
    await phone.tap("Add a buy-in and prizes", "Add a prize", "Add a prize");
    await phone.choose("Prize 1", "Most wins");
    await phone.choose("Prize 2", "The house or a charity");
    await phone.choose("Prize 3", "Given by hand");
    await phone.fill({
      "Buy-in for each player": 5.01,
      "Amount of prize 1": 70,
      "Amount of prize 2": 20,
      "Name of prize 2": "Food bank",
      "Name of prize 3": "Door prize",
    });
    await phone.tap("Save the prizes");
    await phone.sees(
      "Of 15.03: 10.52 to players, 3.00 to the house or a charity, and 1.51 unclaimed.",
    );
    expect(await phone.texts(".prizes :is(dt, strong)")).toEqual([
      ...["Most wins", "Ann 5.26 and Bea 5.26"],
      ...["Food bank", "3.00"],
      ...["Door prize", "Unclaimed"],
    ]);

    await phone.tap("Choose the winner for Door prize");
    await phone.choose("Who won it?", "Cat");
    await phone.tap("Give the prize");
    await phone.sees("Given by hand.");
    await phone.tap("Change the buy-in or prizes");
    await phone.fill({ "Amount of prize 3": 10 });
    await phone.tap("Save the prizes");
    await phone.sees("Cat 1.51");
    await phone.tap("Choose the winner for Door prize", "Take it back");
    await phone.sees("Unclaimed 1.51");
    expect((await league.get(`${league.path}/settings`)).prizePlan).toBeNull();
  });

  const winner = { kind: "WINNER", percent: 70 };
  const second = { kind: "SECOND_PLACE", percent: 30 };

  test("a roll-off is recorded and taken back, and a viewer only sees it", async () => {
    const { league, sheet } = await tiedNight({ buyInCents: 1000, prizes: [winner, second] });
    const phone = await phoneAt(league, sheet);
    await phone.tap("Roll-off for Winner");
    await phone.choose("Who won the roll-off?", "Bea");
    await phone.tap("Give the prize");
    await phone.sees("Won a roll-off among 2.");
    expect(await phone.texts(".prizes strong")).toEqual(["Bea 21.00", "Ann 9.00"]);

    const viewer = await phoneAt(await league.keyFor("VIEWER"), sheet);
    await viewer.sees("Bea 21.00");
    expect(await viewer.texts(".paper .button")).toEqual(["Print"]);

    await phone.tap("Roll-off for Winner", "Split it instead");
    await phone.sees("Ann 10.50 and Bea 10.50");
  });

  test("an event's plan is changed, and its door prize given", async () => {
    const { league, sheet } = await tiedNight();
    const prizePlan = { buyInCents: 1000, prizes: [winner, { kind: "BY_HAND", name: "Pie" }] };
    const gala = { leagueId: league.id, name: "Gala", day: "2026-03-03", prizePlan };
    const { event } = await league.mutate("createEvent", gala, "event { id }");
    await league.mutate("placeGame", { gameId: sheet.split("/")[1], eventId: event.id });
    const phone = await phoneAt(league, `events/${event.id}/ranking`);
    await phone.tap("Choose the winner for Pie");
    await phone.choose("Who won it?", "Cat");
    await phone.tap("Give the prize", "Change the buy-in or prizes");
    await phone.fill({ "Amount of prize 2": 30 });
    await phone.tap("Save the prizes");
    await phone.sees("Cat 9.00");
  });

  test("a roll-off is not recorded against a prize that has since taken its place", async () => {
    const { league, sheet, setPlan } = await tiedNight({ buyInCents: 1000, prizes: [winner] });
    const phone = await phoneAt(league, sheet);
    await phone.tap("Roll-off for Winner");
    await phone.choose("Who won the roll-off?", "Bea");
    await setPlan({ buyInCents: 1000, prizes: [{ kind: "BY_HAND", name: "Pie" }, winner] });
    await phone.tap("Give the prize");
    await phone.sees("The prizes have been changed.");
  });

  test("a prize that another device has given is not given again unawares", async () => {
    const pie = { kind: "BY_HAND", name: "Pie", percent: 10 };
    const { league, sheet } = await tiedNight({ buyInCents: 1000, prizes: [pie] });
    const phone = await phoneAt(league, sheet);
    await phone.sees("Unclaimed 3.00");
    const gameId = sheet.split("/")[1];
    await league.mutate("awardGamePrize", { gameId, prize: 0, playerIds: league.idsOf("Cat") });
    await phone.tap("Choose the winner for Pie");
    await phone.choose("Who won it?", "Bea");
    await phone.tap("Give the prize");
    await phone.sees("The prizes have been changed.");
    await phone.tap("Close");
    await phone.sees("Cat 3.00");

    // Her own answer is no clash, when it is sent again.
    const mend = await onRequests(phone, "awardGamePrize", loseAnswer);
    await phone.tap("Choose the winner for Pie");
    await phone.choose("Who won it?", "Bea");
    await phone.tap("Give the prize");
    await phone.sees("Rollbook cannot be reached.");
    await mend();
    await phone.tap("Give the prize");
    await phone.button("Give the prize").waitFor({ state: "hidden" });
    await phone.sees("Bea 3.00");
  });

  test("a form left open does not undo another device's prizes, and is safe to send again", async () => {
    const { league, sheet, setPlan } = await tiedNight({ buyInCents: 1000, prizes: [winner] });
    const phone = await phoneAt(league, sheet);
    await phone.tap("Change the buy-in or prizes");
    await phone.fill({ "Buy-in for each player": 20, "Amount of prize 1": 60 });
    await setPlan({ buyInCents: 1000, prizes: [winner, { kind: "HOUSE", percent: 30 }] });
    await phone.tap("Save the prizes");
    await phone.sees("The prizes have changed since you began");
    expect(await phone.field("Amount of prize 2").inputValue()).toBe("30");

    await phone.fill({ "Amount of prize 1": 60 });
    const mend = await onRequests(phone, "setGamePrizes", loseAnswer);
    await phone.tap("Save the prizes");
    await phone.sees("Rollbook cannot be reached.");
    await mend();
    await phone.tap("Save the prizes");
    await phone.button("Save the prizes").waitFor({ state: "hidden" });
    await phone.sees("Of 60.00: 36.00 to players, 18.00 to the house or a charity");
  });

  test("an event's ranking does not ask for the prizes again with every roll", async () => {
    const league = await rollbook.league();
    const prizePlan = { buyInCents: 1000, prizes: [winner] };
    const gala = { leagueId: league.id, name: "Gala", day: "2026-03-03", prizePlan };
    const { event } = await league.mutate("createEvent", gala, "event { id }");
    const game = await league.bunco({ eventId: event.id });
    const phone = await open();
    let [reads, updates] = [0, 0];
    phone.page.on("request", (request) => {
      if (request.postData()?.includes("payout")) reads++;
    });
    phone.page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        if (payload.includes("gameUpdated")) updates++;
      }),
    );
    await (await phone.join(league)).visit(`events/${event.id}/ranking`);
    await phone.sees("To be paid at the end");
    for (let rolls = 0; rolls < 16; rolls++) {
      await until(() => updates > rolls, "the last roll to reach the phone");
      await game.roll("236");
    }
    expect(reads).toBeLessThan(8);
    await game.roll("111 222 333 444 555 666");
    await phone.sees("Ann 14.00");
  });

  test("an event with a buy-in points out a game that has one too", async () => {
    const prizePlan = { buyInCents: 500, prizes: [winner] };
    const { league, sheet } = await tiedNight(prizePlan);
    const gala = { leagueId: league.id, name: "Gala", day: "2026-03-03", prizePlan };
    const { event } = await league.mutate("createEvent", gala, "event { id }");
    await league.mutate("updateLeague", { leagueId: league.id, prizePlan });
    const byTheLeague = await league.buncoWonBy("Ann Bea");
    for (const gameId of [sheet.split("/")[1], byTheLeague.id]) {
      await league.mutate("placeGame", { gameId, eventId: event.id });
    }
    const phone = await phoneAt(league, `events/${event.id}/ranking`);
    await phone.sees("has its own buy-in of 5.00, and winnings count both pots.");
    await phone.follow("its sheet");
    await phone.page.waitForURL(`**/${sheet}`);
  });
});
