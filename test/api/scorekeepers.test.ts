import { describe, expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

describe("a game's scorekeeper", () => {
  async function withScorekeeper() {
    const league = await rollbook.league();
    const { secret } = await league.post(`${league.path}/keys`, {
      role: "SCOREKEEPER",
      label: "Dot's phone",
    });
    return { league, dot: rollbook.as(secret) };
  }

  test("is whoever started it, and only an organizer sees her key's label", async () => {
    const { league, dot } = await withScorekeeper();
    const { game } = await dot.post(`${league.path}/bunco-games`, { playerIds: league.idsOf() });
    await league.game(game.id).roll("234");
    const seenBy = (client) => client.game(game.id).get("/scorekeeper");

    const role = "SCOREKEEPER";
    expect(await seenBy(league)).toMatchObject({ isYou: false, role, label: "Dot's phone" });
    expect(await seenBy(dot)).toMatchObject({ isYou: true, role, label: null });
    expect(await seenBy(await league.keyFor("VIEWER"))).toMatchObject({
      isYou: false,
      label: null,
    });
  });

  test("of a drawn heat is whoever makes its first move, and not whoever postponed it", async () => {
    const { league, dot } = await withScorekeeper();
    const { event } = await league.post(`${league.path}/events`, {
      name: "Cup",
      day: "2099-01-01",
    });
    await league.mutate("drawHeats", {
      id: event.id,
      kind: "BUNCO",
      playerIds: league.idsOf(),
      heatSize: 2,
    });
    const heat = dot.game((await league.get(`${league.path}/games`)).nodes[0].id);
    await league.rest("PATCH", `/v1/events/${event.id}`, { day: "2099-02-02" });

    expect(await heat.query("scorekeeper { isYou }")).toEqual({ scorekeeper: null });
    await heat.roll("234");
    expect(await heat.query("scorekeeper { isYou }")).toEqual({ scorekeeper: { isYou: true } });
  });
});

describe("a scorekeeper's typo", () => {
  async function mistyped() {
    const league = await rollbook.league();
    const scorekeeper = await league.keyFor("SCOREKEEPER");
    const { players } = await scorekeeper.post(`${league.path}/players`, { names: ["Ctahy"] });
    return { league, scorekeeper, id: players[0].id };
  }

  /** What the API says that the client may do, and what then happens. */
  async function tryToMend(client, id, name = "Cathy") {
    const { canUpdate } = await client.get(`/v1/players/${id}/permissions`);
    const outcome = await client.rest("PATCH", `/v1/players/${id}`, { name }).then(
      ({ player }) => player.name,
      ({ code }) => code,
    );
    return [canUpdate, outcome];
  }

  test("is hers to mend, more than once, though not into another's name", async () => {
    const { scorekeeper, id } = await mistyped();
    expect(await tryToMend(scorekeeper, id)).toEqual([true, "Cathy"]);
    expect(await tryToMend(scorekeeper, id, "Kathy")).toEqual([true, "Kathy"]);
    expect(await tryToMend(scorekeeper, id, "ann")).toEqual([true, "NAME_TAKEN"]);
  });

  test("gives nobody else a say, and her none over other players", async () => {
    const { league, scorekeeper, id } = await mistyped();
    expect(await tryToMend(await league.keyFor("SCOREKEEPER"), id)).toEqual([false, "FORBIDDEN"]);
    expect(await tryToMend(await league.keyFor("VIEWER"), id)).toEqual([false, "FORBIDDEN"]);
    expect(await tryToMend(scorekeeper, league.ids.Ann)).toEqual([false, "FORBIDDEN"]);
    await expect(scorekeeper.mutate("erasePlayer", { id })).rejects.toMatchObject({
      code: "FORBIDDEN",
    });
  });

  test("is the organizer's after a day", async () => {
    const { league, scorekeeper, id } = await mistyped();
    const addedAt = new Date(Date.now() - 25 * 60 * 60 * 1000);
    await rollbook.database.prisma.player.update({ where: { id }, data: { addedAt } });
    expect(await tryToMend(scorekeeper, id)).toEqual([false, "FORBIDDEN"]);
    expect(await tryToMend(league, id)).toEqual([true, "Cathy"]);
  });

  test.each([
    ["updatePlayer", () => ({ name: "Catherine" })],
    ["erasePlayer", () => ({})],
    ["mergePlayers", ({ ids }) => ({ duplicateId: ids.Ann })],
  ])("is the organizer's after her %s", async (change, input) => {
    const { league, scorekeeper, id } = await mistyped();
    await league.mutate(change, { id, ...input(league) });
    expect(await tryToMend(scorekeeper, id)).toEqual([false, "FORBIDDEN"]);
  });
});
