import { getInstallation } from "../core/installation.ts";
import { leagueAwards } from "../leagues/awards.ts";
import {
  createAccessKey,
  leagueKeys,
  replaceOrganizerKey,
  revokeAccessKey,
  updateAccessKey,
} from "../leagues/keys.ts";
import { getLeague, getViewer, listLeagues } from "../leagues/league.ts";
import { createLeague, deleteLeague, updateLeague } from "../leagues/manage.ts";
import { playerPermissions } from "../leagues/permissions.ts";
import { erasePlayer, mergePlayers, updatePlayer } from "../leagues/players.ts";
import { leagueRecords, playerHeadToHead } from "../leagues/records.ts";
import { addPlayers, getPlayer, leaguePlayers, playerByExternalId } from "../leagues/roster.ts";
import { createSeason, deleteSeason, leagueSeasons, updateSeason } from "../leagues/seasons.ts";
import { leagueSettings } from "../leagues/settings.ts";
import { leagueStandings, playerStanding } from "../leagues/standings.ts";
import { leagueChanges } from "../live/changes.ts";
import { routes, within } from "./route.ts";

export const leagueRoutes = routes({
  getInstallation: ["GET /installation", getInstallation],
  getViewer: ["GET /viewer", getViewer],
  listLeagues: ["GET /leagues", listLeagues],
  createLeague: ["POST /leagues", createLeague, 201],
  getLeague: ["GET /leagues/{id}", getLeague],
  updateLeague: ["PATCH /leagues/{id}", updateLeague],
  deleteLeague: ["DELETE /leagues/{id}", deleteLeague],
  getSettings: ["GET /leagues/{id}/settings", within(getLeague, leagueSettings)],
  listStandings: ["GET /leagues/{id}/standings", within(getLeague, leagueStandings)],
  listAwards: ["GET /leagues/{id}/awards", within(getLeague, leagueAwards)],
  listRecords: ["GET /leagues/{id}/records", within(getLeague, leagueRecords)],
  listChanges: ["GET /leagues/{id}/changes", within(getLeague, leagueChanges)],

  listAccessKeys: ["GET /leagues/{id}/keys", within(getLeague, leagueKeys)],
  createAccessKey: ["POST /leagues/{id}/keys", createAccessKey, 201],
  replaceOrganizerKey: ["POST /leagues/{id}/organizer-key", replaceOrganizerKey, 201],
  updateAccessKey: ["PATCH /keys/{id}", updateAccessKey],
  revokeAccessKey: ["DELETE /keys/{id}", revokeAccessKey],

  listPlayers: ["GET /leagues/{id}/players", within(getLeague, leaguePlayers)],
  addPlayers: ["POST /leagues/{id}/players", addPlayers, 201],
  getPlayerByExternalId: [
    "GET /leagues/{id}/players/by-external-id",
    within(getLeague, playerByExternalId),
  ],
  getPlayer: ["GET /players/{id}", getPlayer],
  updatePlayer: ["PATCH /players/{id}", updatePlayer],
  mergePlayers: ["POST /players/{id}/merge", mergePlayers],
  erasePlayer: ["POST /players/{id}/erase", erasePlayer],
  getPlayerPermissions: ["GET /players/{id}/permissions", within(getPlayer, playerPermissions)],
  getPlayerStanding: ["GET /players/{id}/standing", within(getPlayer, playerStanding)],
  getHeadToHead: ["GET /players/{id}/head-to-head", within(getPlayer, playerHeadToHead)],

  listSeasons: ["GET /leagues/{id}/seasons", within(getLeague, leagueSeasons)],
  createSeason: ["POST /leagues/{id}/seasons", createSeason, 201],
  updateSeason: ["PATCH /seasons/{id}", updateSeason],
  deleteSeason: ["DELETE /seasons/{id}", deleteSeason],
});
