import { getInstallation } from "../core/installation.ts";
import { Player } from "../core/types.ts";
import { leagueAwards } from "../leagues/awards.ts";
import {
  createAccessKey,
  leagueKeys,
  replaceOrganizerKey,
  revokeAccessKey,
  updateAccessKey,
} from "../leagues/keys.ts";
import { getLeague, getViewer, League, listLeagues } from "../leagues/league.ts";
import { createLeague, deleteLeague, updateLeague } from "../leagues/manage.ts";
import { playerPermissions } from "../leagues/permissions.ts";
import { erasePlayer, mergePlayers, updatePlayer } from "../leagues/players.ts";
import { leagueRecords, playerHeadToHead } from "../leagues/records.ts";
import { addPlayers, getPlayer, leaguePlayers, playerByExternalId } from "../leagues/roster.ts";
import { createSeason, deleteSeason, leagueSeasons, updateSeason } from "../leagues/seasons.ts";
import { leagueSettings } from "../leagues/settings.ts";
import { leagueStandings, playerStanding } from "../leagues/standings.ts";
import { type Api, relationsOf } from "./api.ts";

export const leaguesApi: Api = {
  queries: {
    installation: getInstallation,
    viewer: getViewer,
    league: getLeague,
    leagues: listLeagues,
    player: getPlayer,
  },
  mutations: {
    createLeague,
    updateLeague,
    deleteLeague,
    createAccessKey,
    updateAccessKey,
    revokeAccessKey,
    replaceOrganizerKey,
    addPlayers,
    updatePlayer,
    mergePlayers,
    erasePlayer,
    createSeason,
    updateSeason,
    deleteSeason,
  },
  relations: [
    relationsOf(League, {
      settings: leagueSettings,
      accessKeys: leagueKeys,
      players: leaguePlayers,
      playerByExternalId,
      seasons: leagueSeasons,
      standings: leagueStandings,
      records: leagueRecords,
      awards: leagueAwards,
    }),
    relationsOf(Player, {
      standing: playerStanding,
      headToHead: playerHeadToHead,
      permissions: playerPermissions,
    }),
  ],
};
