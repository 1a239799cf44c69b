import { randomUUID } from "node:crypto";
import { limits } from "../../src/limits.ts";
import { fetchJson, get } from "../harness/http.ts";
import { randomBelow } from "../harness/random-games.ts";
import {
  addPlayers,
  cardsFor,
  create,
  deleteLeague,
  NEW_LEAGUE,
  newLeague,
  OPERATOR_KEY,
} from "../league/api.ts";
import { type Site, seasonOf } from "../league/site.ts";
import { mutation } from "./mutation.ts";
import type { Operation } from "./operation.ts";
import { KEY, LEAGUE, PLAYER, SEASON } from "./selections.ts";

const NEW_KEY = `secret accessKey ${KEY}`;

/** A new entry with one game, which she shared with none of the league's first four players. */
async function newcomer({ send, league }: Site): Promise<string> {
  const [id = ""] = await addPlayers(send, league, [randomUUID()]);
  const cards = cardsFor({ ...league, playerIds: [id, ...league.playerIds.slice(4, 7)] }, "FARKLE");
  await create(send, league, "farkle-cards", "game", { playedOn: "2025-06-01", cards });
  return id;
}

function newSeason({ send, league }: Site): Promise<string> {
  return create(send, league, "seasons", "season", seasonOf(2024));
}

async function otherTimeZone({ send, league }: Site): Promise<string> {
  const request = get(league.key, `/leagues/${league.id}`);
  const { timeZone } = await fetchJson<{ timeZone: string }>(send, request);
  return timeZone === "UTC" ? "America/Chicago" : "UTC";
}

export const management: Operation[] = [
  ...mutation("createLeague", `league ${LEAGUE}`, () => ({ withKey: OPERATOR_KEY, ...NEW_LEAGUE })),
  ...mutation("updateLeague", `league ${LEAGUE}`, ({ league }) => ({
    leagueId: league.id,
    isPublic: false,
  })),
  ...mutation("deleteLeague, a new one", "isDone", async ({ send }) => {
    const { id, key } = await newLeague(send);
    return { withKey: key, leagueId: id, name: NEW_LEAGUE.name };
  }),

  ...mutation("createAccessKey", NEW_KEY, ({ league }) => ({
    leagueId: league.id,
    role: "VIEWER",
  })),
  ...mutation("updateAccessKey", `accessKey ${KEY}`, async ({ send, league }) => ({
    id: await create(send, league, "keys", "accessKey", { role: "VIEWER" }),
    label: "The hall's television",
  })),
  ...mutation("revokeAccessKey", `accessKey ${KEY}`, async ({ send, league }) => ({
    id: await create(send, league, "keys", "accessKey", { role: "VIEWER" }),
  })),
  ...mutation("replaceOrganizerKey", NEW_KEY, async ({ send }) => ({
    withKey: OPERATOR_KEY,
    leagueId: (await newLeague(send)).id,
  })),

  ...mutation("addPlayers", `players ${PLAYER}`, ({ league }) => ({
    leagueId: league.id,
    names: [randomUUID()],
  })),
  ...mutation("updatePlayer", `player ${PLAYER}`, ({ league }) => ({
    id: league.playerIds[0],
    name: "Player 1",
  })),
  ...mutation("updateGame", "game { externalId }", ({ played }) => ({
    id: played.BUNCO,
    externalId: randomUUID(),
  })),
  ...mutation("erasePlayer", `player ${PLAYER}`, async (site) => ({ id: await newcomer(site) })),
  ...mutation("mergePlayers", `player ${PLAYER}`, async (site) => ({
    id: site.league.playerIds[0],
    duplicateId: await newcomer(site),
  })),

  ...mutation("createSeason", `season ${SEASON}`, ({ league }) => ({
    leagueId: league.id,
    ...seasonOf(2024),
  })),
  ...mutation("updateSeason, its name", `season ${SEASON}`, ({ seasonId }) => ({
    id: seasonId,
    name: randomUUID(),
  })),
  ...mutation("deleteSeason", `season ${SEASON}`, async (site) => ({ id: await newSeason(site) })),
  ...mutation("updateLeague, its prize plan", `league ${LEAGUE}`, ({ league }) => ({
    leagueId: league.id,
    prizePlan: {
      buyInCents: 500 + randomBelow(500),
      prizes: [{ kind: "MOST_WINS", percent: 100 }],
    },
  })),
  ...mutation("updateLeague, its time zone", `league ${LEAGUE}`, async (site) => ({
    leagueId: site.league.id,
    timeZone: await otherTimeZone(site),
  })).map((operation) => ({ ...operation, mostGames: limits.seatsMovedByTimeZone / 12 })),
];

/** One request, which may not get through a huge league. Its work is the games that it deleted. */
export const deletion: Operation = {
  name: "rest deleteLeague, by games deleted",
  isFinal: true,
  prepare({ send, league, database, size }) {
    return async () => {
      if (await deleteLeague(send, league)) return size.games;
      const [left] = await database.query<{ count: number }>('SELECT count(*)::int FROM "Game"');
      return size.games - (left?.count ?? NaN);
    };
  },
};
