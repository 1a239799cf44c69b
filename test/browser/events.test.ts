// With SCREENSHOTS=folder, this also saves a picture of each view of an event.
import { expect, test } from "@jest/globals";
import axe from "axe-core";
import { useRollbook } from "../support/rollbook.ts";
import { onRequests } from "./bad-network.ts";
import { describeInBrowser, PHONE, TELEVISION } from "./browser.ts";

const { SCREENSHOTS } = process.env;
const EIGHTEEN = "Ann Bea Cat Dot Eve Flo Gil Hal Ida Joy Kay Lou May Nan Oda Pam Quin Rose";

/** The view fits its screen, and has no axe violation. */
async function expectSound({ page }, name) {
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: true });
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const faults = await page.evaluate(`(async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    const { scrollWidth, scrollHeight } = document.documentElement;
    const overflows = scrollWidth > innerWidth || (innerWidth > innerHeight && scrollHeight > innerHeight);
    return [...violations.map(({ id, nodes }) => id + " in " + nodes[0].html), ...(overflows ? ["it overflows"] : [])];
  })()`);
  expect({ name, faults }).toEqual({ name, faults: [] });
}

async function paste(device, label, text) {
  await device.field(label).evaluate((field, pasted) => {
    const { ClipboardEvent, DataTransfer } = field.ownerDocument.defaultView;
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, text);
}

const plan = async (league, input = {}) =>
  (await league.post(`${league.path}/events`, { name: "Cup", day: "2199-04-10", ...input })).event;
const stagesOf = (league, { id }) => league.get(`/v1/events/${id}/stages`);
const seatedIn = ({ scorecards }) => scorecards.map(({ player }) => player);

/** Gives each seat one turn, and ends the game there. */
async function playOut(league, { id }, ...turns) {
  const client = league.game(id);
  // The first seat wins the roll-off for who starts.
  await client.roll(turns.map((_, seat) => (seat === 0 ? 6 : 1)).join(" "));
  for (const points of turns) await client.move("enterTurnTotal", { points });
  await client.move("endGameEarly");
}

describeInBrowser("events on the page", (open) => {
  const rollbook = useRollbook();

  test("a cup of 18 is run from planning to prizes", async () => {
    const league = await rollbook.league(EIGHTEEN);
    const phone = await (await open()).join(league);
    await phone.follow("Plan an event");
    await phone.fill({ Name: "Spring cup", Place: "The library", "Buy-in for each player": 10 });
    await phone.choose("Host", "Ann");
    await phone.choose("Prize 1", "Winner");
    await phone.tap("Add a prize");
    await phone.choose("Prize 2", "The house or a charity");
    await phone.fill({
      "Amount of prize 1": 80,
      "Amount of prize 2": 20,
      "Name of prize 2": "Food bank",
    });
    await expectSound(phone, "plan");
    await phone.tap("Save the event");
    await phone.sees("The library · Hosted by Ann");
    const [event] = (await league.get(`${league.path}/events`)).nodes;

    await phone.follow("Draw heats");
    await phone.tap("Everyone");
    await phone.fill({ "Most players in a game": 5 });
    await phone.sees("18 players make 2 games of 5 and 2 games of 4.");
    await expectSound(phone, "draw");
    await phone.tap("Draw the heats", "Take back this draw");
    await phone.sees("No games yet.");
    await phone.follow("Draw heats");
    await phone.tap("Everyone", "Draw the heats");
    await phone.sees("Heat 3");
    const [{ games: heats }] = await stagesOf(league, event);
    const [one, two, three] = heats.map((heat) => seatedIn(heat).map(({ name }) => name));

    const television = await (await open({ viewport: TELEVISION })).join(
      await league.keyFor("VIEWER"),
    );
    await television.visit(`events/${event.id}/board`);
    await television.sees("Heat 3");
    await playOut(league, heats[0], 3000, 2000, 1000, 900, 800, 700);
    await playOut(league, heats[1], 3000, 2000, 2000, 900, 800, 700);
    await playOut(league, heats[2], 3000, 2000, 1000, 900, 800, 700);
    await television.sees("Heat 3, finished");
    await expectSound(television, "television-heats");

    await phone.follow("Send the top players on");
    await phone.sees(`${two[1]} and ${two[2]} are tied, with room for 1.`);
    await phone.button("Send 7 players on").waitFor();
    await phone.choose("Who won the roll-off in Heat 2?", two[2]);
    await phone.field(`2. ${three[1]}, 2,000`).uncheck();
    await expectSound(phone, "send-on");
    await phone.tap("Send 5 players on");
    await phone.sees("Final");
    const [final] = (await stagesOf(league, event))[1].games;
    const finalists = seatedIn(final).map(({ name }) => name);
    expect(finalists).toEqual([one[0], two[0], three[0], one[1], two[2]]);

    await league.game(heats[0].id).move("correctTurn", { turn: 3, points: 2500 });
    await phone.sees(`${one[2]} would have gone on and ${one[1]} would not have.`);
    await expectSound(phone, "games");

    await playOut(league, final, 600, 700, 5000, 900, 800);
    await television.sees(`${three[0]} wins!`);
    await television.sees("144.00");
    await expectSound(television, "television-result");
    await phone.follow("Ranking");
    await phone.sees(`${three[0]} 144.00`);
    await phone.sees("Food bank");
    await phone.sees("Final, 1st");
    const ranking = await phone.texts(".lines li");
    expect([ranking.length, ranking[0], ranking[5]]).toEqual([
      18,
      `1 ${three[0]} Final, 1st`,
      expect.stringMatching(/^6 \w+ Heats, 2nd$/),
    ]);
    await expectSound(phone, "ranking");
    await phone.follow("The league");
    await phone.sees(`Spring cup · Won by ${three[0]}`);
    await expectSound(phone, "league");
    await phone.follow("Start Farkle");
    await phone.sees("Is it part of today's event?");
  });

  test("a charity night seats 96 from a pasted list, and the television pages through them", async () => {
    const league = await rollbook.league("Ann Bea");
    const event = await plan(league);
    const phone = await (await (await open()).join(league)).visit(`events/${event.id}`);
    await phone.follow("Start Bunco");
    await phone.button("Ann").waitFor();
    const guests = Array.from({ length: 94 }, (_, index) => `Guest, no. ${index + 1}`);
    await paste(phone, "New players", ["ann", ...guests].join("\r\n"));
    await phone.tap("Add");
    await phone.sees("95 players chosen.");
    await phone.button("95 Guest, no. 94").waitFor();
    await phone.tap("Everyone", "Start the game");
    await phone.page.waitForURL(/\/games\//);
    const [{ games }] = await stagesOf(league, event);
    expect(games.map((game) => seatedIn(game).length)).toEqual([96]);

    const television = await open({ viewport: TELEVISION });
    await television.page.clock.install();
    await (await television.join(league)).visit(`events/${event.id}/board`);
    const shown = new Set();
    await television.sees("Lists 1 to 3 of 8");
    // Real time also turns the pages, so one may be missed on the first way round.
    for (let turn = 0; turn < 12 && shown.size < 96; turn++) {
      for (const name of await television.texts(".lines strong:visible")) shown.add(name);
      await television.page.clock.fastForward(8000);
    }
    expect(shown.size).toBe(96);
    await television.page.clock.resume();
    await expectSound(television, "television-96");
  });

  test("a scorekeeper draws seeded heats of Bunco, and the television shows six at a time", async () => {
    const league = await rollbook.league(
      Array.from({ length: 72 }, (_, n) => `P${n + 1}`).join(" "),
    );
    const event = await plan(league);
    const laptop = await (await open({ viewport: TELEVISION })).join(
      await league.keyFor("SCOREKEEPER"),
    );
    await laptop.visit(`events/${event.id}/draw`);
    await laptop.tap("Everyone");
    await laptop.field("Bunco").check();
    await laptop.field("Seed them: I tapped the best players first").check();
    await laptop.tap("Draw the heats");
    await laptop.sees("Heat 12");
    const [{ games }] = await stagesOf(league, event);
    expect(games[0].rules.fuzzyDieRoll).toEqual([1, 2, 3]);
    expect(
      seatedIn(games[0])
        .map(({ name }) => name)
        .join(" "),
    ).toBe("P1 P24 P25 P48 P49 P72");

    await laptop.follow("Scoreboard");
    await laptop.tap("Pause");
    expect(await laptop.texts("h3:visible")).toHaveLength(6);
    await expectSound(laptop, "television-six-heats");
    await laptop.setOffline(true);
    await laptop.sees("Out of date");
    expect(await laptop.texts("h3:visible")).toHaveLength(6);
  });

  test("a club night is changed, given games and cards, and deleted without them", async () => {
    const league = await rollbook.league("Ann Bea");
    const event = await plan(league, { name: "March", day: "2026-03-04", hostId: league.ids.Ann });
    const game = await league.buncoWonBy("Ann Bea");
    const phone = await (await (await open()).join(league)).visit(`events/${event.id}/settings`);
    await phone.fill({ Note: "Bring a dish" });
    await phone.choose("Host", "Nobody");
    await league.mutate("updateEvent", { id: event.id, place: "Bea's" });
    await phone.tap("Save the event");
    await phone.sees("Saved.");
    expect(await league.get(`/v1/events/${event.id}`)).toMatchObject({
      note: "Bring a dish",
      place: "Bea's",
      host: null,
    });

    await phone.unfold("Put a game in, or take one out");
    await phone.tap("Put in");
    await phone.sees("March · Won by Ann");
    await expectSound(phone, "setup");
    await phone.tap("Take out");
    await phone.button("Put in").waitFor();
    expect(await stagesOf(league, event)).toEqual([]);

    await phone.follow("Games");
    await phone.follow("Paper cards");
    await phone.field("Farkle").check();
    await phone.tap("Everyone");
    const totals = phone.page.getByRole("spinbutton", { name: /Total/ });
    await totals.first().fill("10200");
    await totals.last().fill("8000");
    await phone.tap("Record the game");
    await phone.page.waitForURL(/\/games\//);
    expect(await stagesOf(league, event)).toMatchObject([{ games: [{ playedOn: "2026-03-04" }] }]);

    await phone.visit(`events/${event.id}/settings`);
    await phone.tap("Delete the event");
    await phone.sees("No events yet.");
    expect((await game.get()).status).toBe("FINISHED");
    expect((await league.get(`${league.path}/games`)).nodes).toHaveLength(2);
  });

  test("a draw that was half taken back when the network failed is taken back whole", async () => {
    const league = await rollbook.league("Ann Bea Cat Dot");
    const { event } = await league.post(`${league.path}/events`, {
      name: "Cup",
      day: "2199-04-10",
    });
    await league.mutate("drawHeats", {
      id: event.id,
      kind: "FARKLE",
      playerIds: league.idsOf(),
      heatSize: 2,
    });
    const phone = await (await (await open()).join(league)).visit(`events/${event.id}`);
    let sent = 0;
    const mend = await onRequests(phone, "abandonGame", (route) =>
      sent++ ? route.abort() : route.fallback(),
    );
    const lost = phone.page.waitForEvent("requestfailed", (request) =>
      Boolean(request.postData()?.includes("abandonGame")),
    );
    await phone.tap("Take back this draw");
    await lost;
    await mend();
    await phone.page.getByText("Heat 2").waitFor({ state: "detached" });
    await phone.tap("Take back this draw");
    await phone.sees("No games yet.");
  });

  test("a game that is put into an emptied event goes in its first stage", async () => {
    const league = await rollbook.league();
    const { event } = await league.post(`${league.path}/events`, {
      name: "Cup",
      day: "2199-04-10",
    });
    const game = await league.bunco({ eventId: event.id });
    const phone = await (await (await open()).join(league)).visit(`events/${event.id}/settings`);
    await phone.unfold("Put a game in");
    await phone.choose("Add to", "A new stage, which ranks above the others");
    await phone.tap("Take out");
    await phone.field("Add to").waitFor({ state: "detached" });
    await phone.tap("Put in");
    await phone.button("Take out").waitFor();
    expect(await game.query("placement { stage }")).toEqual({ placement: { stage: 1 } });
  });

  test("a viewer finds the next event among many, and is shown no form", async () => {
    const league = await rollbook.league("Ann Bea");
    for (let year = 2170; year < 2192; year++) {
      await plan(league, { name: `Cup of ${year}`, day: `${year}-04-10` });
    }
    const phone = await (await open()).join(await league.keyFor("VIEWER"));
    await phone.sees("Cup of 2170");
    expect(await phone.texts("main a.button")).toEqual(["All events", "Follow on a television"]);
    await phone.follow("All events");
    await phone.tap("Earlier events");
    await phone.page.getByRole("link", { name: "Cup of 2170" }).click();
    await phone.sees("No games yet.");
    expect(await phone.texts("nav a, main :is(a, button)")).toEqual([
      "Games",
      "Ranking",
      "Scoreboard",
    ]);
    const address = phone.page.url();
    for (const view of ["draw", "bunco", "cards", "send-on", "settings"]) {
      await phone.page.goto(`${address}/${view}`);
      await phone.sees("This needs a link that allows it.");
      await phone.follow("Games");
      await phone.sees("No games yet.");
    }
  });

  test("the television names the winner of a roll-off alone", async () => {
    const league = await rollbook.league("Ann Bea Cat");
    const prizePlan = { buyInCents: 500, prizes: [{ kind: "WINNER", percent: 100 }] };
    const event = await plan(league, { prizePlan });
    await playOut(
      league,
      await league.farkle({ eventId: event.id, rules: { tie: "SHARED" } }),
      900,
      900,
      600,
    );
    const television = await (await open({ viewport: TELEVISION })).join(league);
    await television.visit(`events/${event.id}/board`);
    await television.sees("Ann and Bea win!");
    await league.mutate("awardEventPrize", { id: event.id, prize: 0, playerIds: [league.ids.Bea] });
    await television.sees("Bea wins!");
  });

  test("full names, and the prizes that they won, are shown whole", async () => {
    const league = await rollbook.league("");
    const names = ["Mary Elizabeth Johnson", "Margaret Thompson-Smith", "Patricia Fitzgerald"];
    const { players } = await league.post(`${league.path}/players`, { names });
    const prizePlan = { buyInCents: 500, prizes: [{ kind: "MOST_POINTS", percent: 100 }] };
    const event = await plan(league, { prizePlan });
    const cards = players.map(({ id }) => ({ playerId: id, total: 10_000 }));
    const game = { leagueId: league.id, eventId: event.id, playedOn: "2026-03-03", cards };
    await league.mutate("recordFarkleGame", game);
    for (const [view, viewport] of Object.entries({ board: TELEVISION, ranking: PHONE })) {
      const device = await (await open({ viewport })).join(league);
      await device.visit(`events/${event.id}/${view}`);
      await device.sees("Most points");
      await expectSound(device, `full-names-${view}`);
      const cutOff = await device.page
        .locator(".who, .outcome span")
        .evaluateAll((all) =>
          all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent),
        );
      expect(cutOff).toEqual([]);
    }
  });

  test("a name with no spaces does not push the choice of who goes on off a phone", async () => {
    const name = "W".repeat(40);
    const league = await rollbook.league(`${name} Bea`);
    const event = await plan(league);
    await league.buncoWonBy(`${name} Bea`, { eventId: event.id });
    const phone = await (await (await open()).join(league)).visit(`events/${event.id}/send-on/1`);
    await phone.sees(name);
    await expectSound(phone, "send-on-long-name");
  });

  test("a scorekeeper is told that a past event is the organizer's", async () => {
    const league = await rollbook.league("Ann Bea");
    const event = await plan(league, { day: "2026-03-04" });
    const phone = await (await open()).join(await league.keyFor("SCOREKEEPER"));
    await phone.visit(`events/${event.id}`);
    await phone.sees("Add games");

    const game = await league.buncoWonBy("Ann Bea");
    await league.mutate("placeGame", { gameId: game.id, eventId: event.id });
    await phone.sees("Still entering this event?");
    expect(await phone.texts("main a.button:visible")).toEqual([]);
    await phone.unfold("Still entering this event?");
    await phone.sees("only an organizer can add to it.");
    await phone.sees("Paper cards");
    await expectSound(phone, "past");
  });
});
