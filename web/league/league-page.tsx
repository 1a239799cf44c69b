import type { VNode } from "preact";
import { hasCode } from "../api/client.ts";
import type { Profile } from "../api/league.ts";
import { memberships } from "../device/keys.ts";
import { leagueHref } from "../device/route.ts";
import { Invite } from "../organize/invite.tsx";
import { LeagueSettings } from "../organize/league-settings.tsx";
import { Screen } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { useLeague, useProfile } from "./context.ts";
import { ForgetLink } from "./forget-link.tsx";
import { Games } from "./games.tsx";
import { NewGame } from "./new-game.tsx";
import { PaperCards } from "./paper-cards.tsx";
import { PlayerPage } from "./player-page.tsx";
import { Roster } from "./roster.tsx";
import { Standings } from "./standings.tsx";

export function LeaguePage({ section, id }: { section: string; id: string | undefined }): VNode {
  const league = useLeague();
  const profile = useProfile();
  const tabs = Object.entries({
    "": "Games",
    standings: "Standings",
    players: "Players",
    ...(league.role && { invite: "Invite" }),
    ...(league.canOrganize && { settings: "Setup" }),
  }).map(([name, label]) => ({
    label,
    href: leagueHref(league.id, name),
    isCurrent: name === section,
  }));

  function content(loaded: Profile): VNode {
    const kind = id === "farkle" ? "FARKLE" : "BUNCO";
    switch (section) {
      case "standings":
        return <Standings seasons={loaded.seasons} />;
      case "players":
        return id ? <PlayerPage playerId={id} timeZone={loaded.timeZone} key={id} /> : <Roster />;
      case "invite":
        return <Invite />;
      case "settings":
        return <LeagueSettings profile={loaded} />;
      case "new":
        return <NewGame kind={kind} key={kind} />;
      case "cards":
        return <PaperCards />;
      default:
        return <Games timeZone={loaded.timeZone} />;
    }
  }

  return (
    <Screen
      title={profile.data?.name ?? memberships.get(league.id)?.name ?? "Rollbook"}
      back={{ href: "#/", label: "All leagues" }}
      tabs={tabs}
    >
      <Loaded from={profile}>{content}</Loaded>
      {league.role && hasCode(profile.error, "UNAUTHENTICATED") && <ForgetLink />}
    </Screen>
  );
}
