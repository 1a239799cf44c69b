import { gameRoutes } from "./games.ts";
import { leagueRoutes } from "./leagues.ts";
import type { Route } from "./route.ts";

export const allRoutes: readonly Route[] = [...leagueRoutes, ...gameRoutes];
