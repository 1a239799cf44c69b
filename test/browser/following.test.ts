// With SCREENSHOTS=folder, this also saves pictures of the television.
import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";
import { describeInBrowser, TELEVISION } from "./browser.ts";

const { SCREENSHOTS } = process.env;
const SWEEP = "111 222 333 444 555 666";

describeInBrowser("screens that follow a league", (open) => {
  const rollbook = useRollbook();

  /** Its timers that repeat never fire, so whatever it shows was pushed to it. */
  async function deviceThatCannotPoll(client, options?) {
    const device = await open(options);
    await device.page.addInitScript("window.setInterval = () => 0");
    return device.join(client);
  }

  test("the standings change as games end and players are renamed", async () => {
    const league = await rollbook.league();
    const phone = await deviceThatCannotPoll(await league.keyFor("VIEWER"));
    await phone.follow("Standings");
    await phone.sees("No finished games");
    const game = await league.buncoWonBy("Bea Ann");
    await phone.sees("Ranked by");
    expect(await phone.texts("tbody th")).toEqual(["1 Bea", "2 Ann"]);
    await league.mutate("updatePlayer", { id: league.ids.Bea, name: "Beatrice" });
    await phone.sees("Beatrice");
    await game.move("undoMove");
    await phone.sees("No finished games");
  });

  test("a television goes from game to game, and from heats to their ranking", async () => {
    const league = await rollbook.league("Ann Bea Cat Dot");
    const viewer = await league.keyFor("VIEWER");
    const television = await deviceThatCannotPoll(viewer, { viewport: TELEVISION });
    const shows = async (text, name) => {
      await television.sees(text);
      if (SCREENSHOTS) await television.page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
    };
    await television.follow("Follow on a television");
    await shows("The next game will show here.", "waiting");

    await league.farkle({ playedAt: "2026-03-05T19:30:00Z" });
    await television.sees("Farkle · Tuesdays");
    // A game that is set up for a later night must not hide tonight's.
    await league.farkle({ playedAt: new Date(Date.now() + 7 * 86_400_000).toISOString() });
    const first = await league.bunco({ playerIds: league.idsOf("Ann Bea") });
    await shows("Round 1 of 6", "playing");
    await first.roll(SWEEP);
    // The game of Farkle was left unfinished long ago, and does not come back.
    await shows("Ann wins", "result");

    const { event } = await league.post(`${league.path}/events`, {
      name: "Cup",
      day: "2199-04-10",
    });
    const heat = (names) => league.bunco({ playerIds: league.idsOf(names), eventId: event.id });
    const heats = [await heat("Bea Ann"), await heat("Cat Dot")];
    await television.sees("Heat 2");
    await heats[1].roll("111 222");
    await shows("2 wins", "heats");
    await heats[1].roll("333 444 555 666");
    await heats[0].roll(SWEEP);
    await shows("Heat 1, finished", "ranking");
    expect(await television.texts("h3")).toContain("Ranking");
    expect(television.page.url()).toMatch(/television$/);
  });

  test("a television finds tonight's game behind the many heats of a later night", async () => {
    const league = await rollbook.league(
      Array.from({ length: 42 }, (_, seat) => `P${seat}`).join(" "),
    );
    await league.bunco({ playerIds: league.idsOf("P1 P2") });
    const cup = { name: "Cup", day: "2199-04-10" };
    const { event } = await league.post(`${league.path}/events`, cup);
    const draw = { id: event.id, kind: "BUNCO", playerIds: league.idsOf(), heatSize: 2 };
    await league.mutate("drawHeats", draw);
    const television = await deviceThatCannotPoll(league, { viewport: TELEVISION });
    await television.follow("Follow on a television");
    await television.sees("Round 1 of 6");
  });

  test("with no socket the standings are polled, and a revoked link is told so", async () => {
    const league = await rollbook.league();
    const viewer = await league.keyFor("VIEWER");
    const [walled, revoked] = [await open(), await open()];
    await walled.page.routeWebSocket(/graphql/, (socket) => socket.close());
    await (await walled.join(league)).visit("standings");
    await (await revoked.join(viewer)).visit("standings");
    for (const phone of [walled, revoked]) await phone.sees("No finished games");
    await revoked.expectBadNetwork();
    await league.mutate("revokeAccessKey", { id: viewer.keyId });
    await league.buncoWonBy("Bea Ann");

    await walled.sees("Ranked by");
    await revoked.sees(/revoked/);
    expect(await revoked.texts("tbody th")).toEqual([]);
  });
});
