import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "@jest/globals";
import { limits } from "../../src/limits.ts";
import { describeOnPostgres } from "../support/database.ts";
import { useRollbookWithPeople } from "../support/provider.ts";
import { createLeague } from "../support/rollbook.ts";
import { exportPages } from "../transfer/support.ts";

const rollbook = useRollbookWithPeople();

const DAY = 86_400_000;
const inDays = (days) => new Date(Date.now() + days * DAY).toISOString();
const refused = (sending, code) => expect(sending).rejects.toMatchObject({ code });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const codesOf = (sendings) =>
  Promise.all(
    sendings.map((sending) =>
      sending.then(
        () => "OK",
        ({ code }) => code,
      ),
    ),
  ).then((codes) => codes.sort());

const newLeague = async (names?) => createLeague(await rollbook.person(), names);
const membersOf = async (league) => (await league.get(`${league.path}/members`)).nodes;
const leaguesOf = async (person) => (await person.get("/v1/me/memberships")).nodes;
const invite = (league, input = {}) =>
  league.post(`${league.path}/invitations`, { role: "VIEWER", ...input });
const accept = (person, { secret }, more = {}) =>
  person.post("/v1/me/memberships", { secret, ...more });
const leave = (person, league) => person.mutate("leaveLeague", { leagueId: league.id });

describe("an invitation", () => {
  test("gives one person a role, a label and her player", async () => {
    const league = await newLeague();
    const invited = await invite(league, {
      role: "SCOREKEEPER",
      label: "Bea",
      playerId: league.ids.Bea,
    });
    const bea = await rollbook.person();
    const { membership } = await accept(bea, invited);

    expect(membership).toMatchObject({
      role: "SCOREKEEPER",
      label: "Bea",
      league: { id: league.id },
      player: { name: "Bea" },
    });
    expect(await leaguesOf(bea)).toEqual([membership]);
    expect(await membersOf(league)).toMatchObject([{ role: "ORGANIZER" }, membership]);
    expect((await league.get(`${league.path}/invitations`)).nodes).toEqual([]);
    expect(await accept(bea, invited)).toEqual({ membership });
    await refused(accept(await rollbook.person(), invited), "NOT_FOUND");
  });

  test("lets in as many as it says, though more try at once, and a member uses none of it", async () => {
    const league = await newLeague();
    const invited = await invite(league, { uses: 3 });
    expect((await accept(league, invited)).membership.role).toBe("ORGANIZER");
    const crowd = await Promise.all(times(5, () => rollbook.person()));
    expect(await codesOf(crowd.map((person) => accept(person, invited)))).toEqual([
      "NOT_FOUND",
      "NOT_FOUND",
      "OK",
      "OK",
      "OK",
    ]);
  });

  test("is no key, is stored only as a hash, and ends when it expires or is revoked", async () => {
    const league = await newLeague();
    const [expired, revoked] = [await invite(league), await invite(league)];
    const { invitation } = rollbook.database.prisma;
    expect(Math.round((Date.parse(expired.invitation.expiresAt) - Date.now()) / DAY)).toBe(7);
    expect(JSON.stringify(await invitation.findMany())).not.toContain(expired.secret);
    await refused(rollbook.as(expired.secret).get(league.path), "UNAUTHENTICATED");

    await invitation.update({
      where: { id: expired.invitation.id },
      data: { expiresAt: inDays(-1) },
    });
    await league.mutate("revokeInvitation", { id: revoked.invitation.id });
    for (const ended of [expired, revoked])
      await refused(accept(await rollbook.person(), ended), "NOT_FOUND");
    expect((await league.get(`${league.path}/invitations`)).nodes).toEqual([]);
  });

  test("is refused if it makes no sense, or if its issuer expires", async () => {
    const league = await newLeague();
    const { Ann, Bea } = league.ids;
    await rollbook.member(league, "VIEWER", { playerId: Bea });
    await refused(invite(league, { expiresAt: inDays(-1) }), "BAD_USER_INPUT");
    await refused(
      invite(league, { expiresAt: inDays(limits.invitationDays + 1) }),
      "BAD_USER_INPUT",
    );
    await refused(invite(league, { playerId: Ann, uses: 2 }), "BAD_USER_INPUT");
    await refused(invite(league, { playerId: Bea }), "CONFLICT");
    const { secret } = await league.post(`${league.path}/keys`, {
      role: "ORGANIZER",
      expiresAt: inDays(1),
    });
    await refused(
      rollbook.as(secret).post(`${league.path}/invitations`, { role: "VIEWER" }),
      "FORBIDDEN",
    );
  });

  test("for an organizer ends when the operator replaces a lost key, and members stay", async () => {
    const league = await newLeague();
    const [forOrganizer, forViewer] = [
      await invite(league, { role: "ORGANIZER" }),
      await invite(league),
    ];
    await rollbook.operator.mutate("replaceOrganizerKey", { leagueId: league.id });
    await refused(accept(await rollbook.person(), forOrganizer), "NOT_FOUND");
    await accept(await rollbook.person(), forViewer);
    expect(await membersOf(league)).toHaveLength(2);
  });
});

describe("a member", () => {
  test("rolls in one statement, and is known for her moves", async () => {
    const league = await newLeague();
    const bea = await rollbook.member(league, "SCOREKEEPER", { label: "Bea" });
    const game = await league.bunco();
    await bea.game(game.id).roll("112");
    expect(await rollbook.countStatements(() => bea.game(game.id).roll("112"))).toBe(1);
    const { moves } = await game.query("moves(first: 1) { nodes { sentWith { id label } } }");
    expect(moves.nodes).toEqual([{ sentWith: { id: bea.memberId, label: "Bea" } }]);
  });

  test("has each league's own role", async () => {
    const [hers, theirs] = [await newLeague(), await newLeague()];
    await accept(hers, await invite(theirs));
    const [ownGame, theirGame] = [await hers.bunco(), await theirs.bunco()];
    await theirGame.roll("112");
    await ownGame.roll("112");
    await refused(hers.game(theirGame.id).roll("112"), "FORBIDDEN");
    await refused(hers.get(`${theirs.path}/members`), "FORBIDDEN");
    expect((await leaguesOf(hers)).map(({ role }) => role)).toEqual(["ORGANIZER", "VIEWER"]);
  });

  test("is demoted, promoted and removed at once, though the server remembers her", async () => {
    const league = await newLeague();
    const bea = await rollbook.member(league, "SCOREKEEPER");
    const game = bea.game((await league.bunco()).id);
    const makeHer = (role) => league.mutate("updateMember", { id: bea.memberId, role });
    await game.roll("112", { idempotencyKey: "first" });
    await makeHer("VIEWER");
    await refused(game.roll("112"), "FORBIDDEN");
    await expect(game.roll("112", { idempotencyKey: "first" })).rejects.toThrow("was stored");
    await makeHer("SCOREKEEPER");
    await game.roll("112");
    await league.mutate("removeMember", { id: bea.memberId });
    await refused(game.roll("112"), "NOT_FOUND");
    await refused(game.get(), "NOT_FOUND");
    expect(await leaguesOf(bea)).toEqual([]);
  });

  test("who was removed is not given an earlier answer's secret again", async () => {
    const league = await newLeague();
    const bea = await rollbook.member(league, "ORGANIZER");
    const issue = () => bea.post(`${league.path}/keys`, { role: "VIEWER", idempotencyKey: "key" });
    await issue();
    await league.mutate("removeMember", { id: bea.memberId });
    await refused(issue(), "NOT_FOUND");
  });

  test.each(["keys", "invitations"])(
    "who was demoted is not given the secret of her %s again",
    async (list) => {
      const league = await newLeague();
      const bea = await rollbook.member(league, "ORGANIZER");
      const issue = () =>
        bea.post(`${league.path}/${list}`, { role: "ORGANIZER", idempotencyKey: "one" });
      const stepDown = () =>
        bea.rest("PATCH", `/v1/members/${bea.memberId}`, {
          role: "VIEWER",
          idempotencyKey: "down",
        });
      expect(await issue()).toEqual(await issue());
      expect(await stepDown()).toEqual(await stepDown());
      await refused(issue(), "FORBIDDEN");
    },
  );

  test("is not among the keys, and a key is not among the members", async () => {
    const league = await newLeague();
    const [{ memberId }, { keyId }] = [
      await rollbook.member(league, "VIEWER"),
      await league.keyFor("VIEWER"),
    ];
    expect((await league.get(`${league.path}/keys`)).nodes).toMatchObject([{ id: keyId }]);
    await refused(league.mutate("revokeAccessKey", { id: memberId }), "NOT_FOUND");
    await refused(league.mutate("updateMember", { id: keyId, role: "ORGANIZER" }), "NOT_FOUND");
    await refused(league.mutate("removeMember", { id: keyId }), "NOT_FOUND");
  });
});

describe("a member's player", () => {
  const linksOf = async (league) =>
    (await membersOf(league)).slice(1).map(({ label, player }) => [label, player?.name]);

  test("is linked to one member at a time", async () => {
    const league = await newLeague();
    const playerId = league.ids.Ann;
    const late = await invite(league, { playerId, label: "Late" });
    const { memberId: id } = await rollbook.member(league, "VIEWER", { label: "Early" });
    await league.mutate("updateMember", { id, playerId });
    const { membership } = await accept(await rollbook.person(), late);
    await refused(league.mutate("updateMember", { id: membership.id, playerId }), "CONFLICT");
    await league.mutate("updateMember", { id, playerId: "" });
    await league.mutate("updateMember", { id: membership.id, playerId });
    expect(await linksOf(league)).toEqual([
      ["Early", undefined],
      ["Late", "Ann"],
    ]);
  });

  test("is named as the scorekeeper of a game that her member starts", async () => {
    const league = await newLeague();
    const her = await rollbook.member(league, "SCOREKEEPER", { playerId: league.ids.Ann });
    const { game } = await her.post(`${league.path}/bunco-games`, { playerIds: league.idsOf() });
    expect(await her.game(game.id).query("scorekeeper { isYou player { name } }")).toEqual({
      scorekeeper: { isYou: true, player: { name: "Ann" } },
    });
  });

  test("follows a merge, unless both entries have a member", async () => {
    const league = await newLeague("Ann Annie Bea Beatrice");
    const { Ann, Annie, Bea, Beatrice } = league.ids;
    await rollbook.member(league, "VIEWER", { playerId: Annie });
    const invited = await invite(league, { playerId: Beatrice });
    await league.mutate("mergePlayers", { id: Ann, duplicateId: Annie });
    await league.mutate("mergePlayers", { id: Bea, duplicateId: Beatrice });
    await accept(await rollbook.person(), invited);
    expect(await linksOf(league)).toEqual([
      [null, "Ann"],
      [null, "Bea"],
    ]);
    await refused(league.mutate("mergePlayers", { id: Ann, duplicateId: Bea }), "CONFLICT");
  });

  test("outlasts the undoing of her roster's import, if she has a member or an open invitation", async () => {
    const league = await newLeague("");
    const csv = "Name\nAnn\nBea\nCora";
    const { importId } = await league.mutate(
      "importRoster",
      { leagueId: league.id, csv },
      "importId",
    );
    const roster = async () => (await league.get(`${league.path}/players`)).nodes;
    const idOf = Object.fromEntries((await roster()).map(({ id, name }) => [name, id]));
    await rollbook.member(league, "VIEWER", { playerId: idOf.Ann });
    const invited = await invite(league, { playerId: idOf.Bea });
    expect(await league.rest("DELETE", `/v1/sheet-imports/${importId}`)).toMatchObject({
      removedPlayers: 1,
    });
    await accept(await rollbook.person(), invited);
    expect(await linksOf(league)).toEqual([
      [null, "Ann"],
      [null, "Bea"],
    ]);
  });

  test("takes her label and her invitations with her when she is erased", async () => {
    const league = await newLeague();
    const her = { playerId: league.ids.Ann, label: "Ann Smith" };
    await invite(league, her);
    await rollbook.member(league, "VIEWER", her);
    await league.mutate("erasePlayer", { id: her.playerId });
    expect(await linksOf(league)).toEqual([[null, undefined]]);
    expect(
      await rollbook.database.prisma.invitation.count({ where: { leagueId: league.id } }),
    ).toBe(0);
  });

  test("leaves her name in no invitation that is used up or expired, though it was not linked to her", async () => {
    const league = await newLeague("Zelda");
    const { invitation } = rollbook.database.prisma;
    const stored = async () => JSON.stringify(await invitation.findMany());
    const her = await rollbook.member(league, "VIEWER", { label: "Zelda" });
    expect(await linksOf(league)).toEqual([["Zelda", undefined]]);
    await her.rest("DELETE", "/v1/me");
    expect(await stored()).not.toContain("Zelda");

    const { id } = (await invite(league, { label: "Zelda" })).invitation;
    await invite(league, { label: "Cora" });
    await invitation.update({ where: { id }, data: { expiresAt: inDays(-1) } });
    await league.mutate("erasePlayer", { id: league.ids.Zelda });
    expect(await stored()).not.toContain("Zelda");
    expect((await league.get(`${league.path}/invitations`)).nodes).toMatchObject([
      { label: "Cora" },
    ]);
  });
});

describe("a league keeps an organizer", () => {
  /** Each gives a new organizer, and the request by which she stops being one. */
  const asMember = (end) => async (league) => {
    const member = await rollbook.member(league, "ORGANIZER");
    return () => end(member, league);
  };
  const WAYS = {
    leaving: asMember(leave),
    "stepping down": asMember((her) =>
      her.mutate("updateMember", { id: her.memberId, role: "VIEWER" }),
    ),
    removal: asMember((her) => her.mutate("removeMember", { id: her.memberId })),
    "a deleted account": asMember((her) => her.mutate("deleteAccount", {})),
    "a revoked key": async (league) => {
      const key = await league.keyFor("ORGANIZER");
      return () => key.mutate("revokeAccessKey", { id: key.keyId });
    },
  };
  const names = Object.keys(WAYS);

  test.each(names.flatMap((one, index) => names.slice(index).map((other) => [one, other])))(
    "when %s races %s",
    async (...pair) => {
      const league = await newLeague("");
      const endings = await Promise.all(pair.map((name) => WAYS[name](league)));
      await leave(league, league);
      expect(await codesOf(endings.map((end) => end()))).toEqual(["CONFLICT", "OK"]);
    },
  );
});

describeOnPostgres("of two requests that wait for a busy league, the second", () => {
  const WAITING = `SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'`;

  /** Both are let in before either is carried out. The first succeeds, and the second's answer is given. */
  async function inTurn(league, ...sends) {
    const { pool } = rollbook.database;
    const blocker = await pool.connect();
    await blocker.query("BEGIN");
    await blocker.query(`SELECT FROM "League" WHERE id = $1 FOR NO KEY UPDATE`, [league.id]);
    const sent = [];
    for (const send of sends) {
      sent.push(send());
      while ((await pool.query(WAITING)).rowCount < sent.length) await sleep(10);
    }
    blocker.release(true);
    await Promise.allSettled(sent);
    await sent[0];
    return sent[1];
  }

  test.each([
    ["updateMember", ({ bea }) => ({ id: bea.memberId, role: "ORGANIZER" })],
    ["removeMember", ({ ann }) => ({ id: ann.memberId })],
    ["createInvitation", ({ league }) => ({ leagueId: league.id, role: "ORGANIZER" })],
    ["revokeInvitation", ({ invitation }) => ({ id: invitation.id })],
    ["createAccessKey", ({ league }) => ({ leagueId: league.id, role: "ORGANIZER" })],
    ["updateAccessKey", ({ keyId }) => ({ id: keyId, label: "Hall" })],
    ["revokeAccessKey", ({ keyId }) => ({ id: keyId })],
  ])("is refused its %s if the first demoted its caller", async (name, inputOf) => {
    const league = await newLeague("");
    const [ann, bea] = await Promise.all(times(2, () => rollbook.member(league, "ORGANIZER")));
    const [{ invitation }, { keyId }] = [await invite(league), await league.keyFor("VIEWER")];
    const demote = () => ann.mutate("updateMember", { id: bea.memberId, role: "VIEWER" });
    const change = () => bea.mutate(name, inputOf({ league, ann, bea, invitation, keyId }));
    await refused(inTurn(league, demote, change), "FORBIDDEN");
  });

  test("issues no key if the first replaced its own", async () => {
    const league = await rollbook.league();
    const replace = () => rollbook.operator.mutate("replaceOrganizerKey", { leagueId: league.id });
    const issue = () => league.keyFor("ORGANIZER");
    await refused(inTurn(league, replace, issue), "UNAUTHENTICATED");
  });

  test("deletes an account though the first deleted one of its leagues", async () => {
    const [league, other] = [await newLeague(), await newLeague()];
    const bea = await rollbook.member(league, "VIEWER");
    await accept(bea, await invite(other));
    const end = () => league.mutate("deleteLeague", { leagueId: league.id, name: "Tuesdays" });
    expect(await inTurn(league, end, () => bea.rest("DELETE", "/v1/me"))).toEqual({
      leaguesLeft: 1,
    });
  });
});

describe("a person", () => {
  const create = (person) => person.post("/v1/leagues", { name: "Mine", timeZone: "UTC" });

  test("creates only so many leagues, though she asks at once or leaves them", async () => {
    const ann = await rollbook.person();
    const codes = await codesOf(times(limits.leaguesCreatedByPerson + 2, () => create(ann)));
    expect(codes.filter((code) => code !== "OK")).toEqual(["LIMIT_EXCEEDED", "LIMIT_EXCEEDED"]);

    const [left, deleted] = (await leaguesOf(ann)).map(({ league }) => league);
    await ann.post(`/v1/leagues/${left.id}/keys`, { role: "ORGANIZER" });
    await leave(ann, left);
    await refused(create(ann), "LIMIT_EXCEEDED");
    await ann.mutate("deleteLeague", { leagueId: deleted.id, name: "Mine" });
    await create(ann);
  });

  test("is held to the limits on memberships, members and invitations", async () => {
    const league = await newLeague("");
    const { prisma } = rollbook.database;
    const leagueId = league.id;
    const invited = await invite(league, { uses: 2 });
    await prisma.invitation.createMany({
      data: times(limits.invitationsInLeague - 1, () => ({
        leagueId,
        role: "VIEWER",
        secretHash: randomUUID(),
        usesLeft: 1,
        expiresAt: inDays(1),
      })),
    });
    await refused(invite(league), "LIMIT_EXCEEDED");
    await prisma.accessKey.createMany({
      data: times(limits.membersInLeague - 2, () => ({
        leagueId,
        role: "VIEWER",
        person: randomUUID(),
      })),
    });
    await accept(await rollbook.person(), invited);
    await refused(accept(await rollbook.person(), invited), "LIMIT_EXCEEDED");

    const person = `person:${(await league.get("/v1/me")).id}`;
    const data = times(limits.membershipsOfPerson - 1, () => ({
      id: randomUUID(),
      name: "Filler",
      timeZone: "UTC",
    }));
    await prisma.league.createMany({ data });
    await prisma.accessKey.createMany({
      data: data.map(({ id }) => ({ leagueId: id, role: "VIEWER", person })),
    });
    await refused(create(league), "LIMIT_EXCEEDED");
    await refused(accept(league, await invite(await newLeague(""))), "LIMIT_EXCEEDED");
    await prisma.league.deleteMany({ where: { name: "Filler" } });
  });

  test("deletes her account whole or not at all, and her games stay", async () => {
    const [hers, theirs] = [await newLeague(), await newLeague()];
    await accept(hers, await invite(theirs, { playerId: theirs.ids.Ann }));
    const game = await hers.buncoWonBy("Ann Bea");
    const { id } = await hers.get("/v1/me");
    await expect(hers.rest("DELETE", "/v1/me")).rejects.toThrow('last organizer from "Tuesdays"');
    expect(await leaguesOf(hers)).toHaveLength(2);

    const heir = await rollbook.member(hers, "ORGANIZER");
    expect(await hers.rest("DELETE", "/v1/me")).toEqual({ leaguesLeft: 2 });
    const { accessKey, founder } = rollbook.database.prisma;
    expect(JSON.stringify([await accessKey.findMany(), await founder.findMany()])).not.toContain(
      id,
    );
    expect(await heir.game(game.id).get()).toMatchObject({ status: "FINISHED" });
    expect((await theirs.get(`${theirs.path}/players`)).nodes).toHaveLength(2);
  });

  test("is in no export, and goes with a deleted league", async () => {
    const league = await newLeague();
    const bea = await rollbook.member(league, "SCOREKEEPER", {
      label: "A private label",
      playerId: league.ids.Bea,
    });
    const invited = await invite(league, { label: "A private label" });
    await bea.game((await league.bunco()).id).roll("112");
    const exported = JSON.stringify(await exportPages(league));
    const traces = [bea.memberId, (await bea.get("/v1/me")).id, "private label", "person:"];
    expect(traces.filter((trace) => exported.includes(trace))).toEqual([]);

    await league.mutate("deleteLeague", { leagueId: league.id, name: "Tuesdays" });
    expect(await leaguesOf(bea)).toEqual([]);
    await refused(accept(bea, invited), "NOT_FOUND");
  });
});
