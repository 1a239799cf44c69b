import type { VNode } from "preact";
import { leagueWithId } from "./device/keys.ts";
import { route } from "./device/route.ts";
import { GamePage } from "./game/game-page.tsx";
import { Arrival } from "./home/arrival.tsx";
import { Home } from "./home/home.tsx";
import { LeagueContext } from "./league/context.ts";
import { LeaguePage } from "./league/league-page.tsx";

export function App(): VNode {
  const { key, path } = route.value;
  if (key) return <Arrival secret={key} key={key} />;
  const [root, leagueId, section = "", id, view = ""] = path;
  if (root !== "leagues" || !leagueId) return <Home />;
  return (
    <LeagueContext.Provider value={leagueWithId(leagueId)} key={leagueId}>
      {section === "games" && id ? (
        <GamePage gameId={id} view={view} key={id} />
      ) : (
        <LeaguePage section={section} id={id} />
      )}
    </LeagueContext.Provider>
  );
}
