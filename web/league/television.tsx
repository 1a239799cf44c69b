import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { gamesLatestFirst, type PlacedGame } from "../api/events.ts";
import type { LeagueApi } from "../api/league.ts";
import { leagueHref } from "../device/route.ts";
import { keepScreenOn } from "../device/screen.ts";
import { EventPage } from "../events/event-page.tsx";
import { GamePage } from "../game/game-page.tsx";
import { Screen } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { useFromLeague, useLeague, useProfile } from "./context.ts";

/** A game that was started this long before the latest, and never ended, has been forgotten. */
const ONE_NIGHT_MS = 12 * 60 * 60 * 1000;

/** The scoreboard of whatever the league is playing, with nobody at the controls. */
export function Television(): VNode {
  const { id } = useLeague();
  const name = useProfile().data?.name;
  const games = useFromLeague("tonight", loadThroughTonight);
  const tonight = tonights(games.data ?? []);
  const shown = useRef<string | undefined>(undefined);
  // A game that has ended keeps its result on the screen until another is under way.
  const game =
    tonight.find(isRunning) ?? tonight.find(({ id }) => id === shown.current) ?? tonight[0];
  shown.current = game?.id;
  useEffect(keepScreenOn, []);

  if (!game) {
    return (
      <Screen
        title={name ?? "Rollbook"}
        back={{ href: leagueHref(id), label: "The league" }}
        look="television"
      >
        <Loaded from={games}>{() => <h2 class="outcome">The next game will show here.</h2>}</Loaded>
      </Screen>
    );
  }
  const eventId = game.placement?.event.id;
  const ofEvent = tonight.filter(({ placement }) => placement?.event.id === eventId);
  // An event's scoreboard shows its heats side by side, and its ranking between games.
  return eventId && ofEvent.length > 1 && ofEvent.filter(isRunning).length !== 1 ? (
    <EventPage eventId={eventId} view="board" stage={1} key={eventId} />
  ) : (
    <GamePage gameId={game.id} view="board" key={game.id} />
  );
}

/** A big cup's heats, tonight's or a later night's, fill more than a page. */
async function loadThroughTonight(league: LeagueApi): Promise<PlacedGame[]> {
  const games: PlacedGame[] = [];
  for await (const game of gamesLatestFirst(league)) {
    if (game.status !== "ABANDONED") games.push(game);
    if (reachesEarlierNight(games)) break;
  }
  return games;
}

function reachesEarlierNight(games: PlacedGame[]): boolean {
  const due = games.filter(isDue);
  return tonights(due).length < due.length;
}

/** Takes the games with the latest first. One for a later night counts only if there is no other. */
function tonights(games: PlacedGame[]): PlacedGame[] {
  const due = games.filter(isDue);
  const played = due.length > 0 ? due : games;
  const since = Date.parse(played[0]?.playedAt ?? "") - ONE_NIGHT_MS;
  return played.filter(({ playedAt }) => Date.parse(playedAt) > since);
}

function isDue({ playedAt }: PlacedGame): boolean {
  return Date.parse(playedAt) < Date.now() + ONE_NIGHT_MS;
}

function isRunning({ status }: PlacedGame): boolean {
  return status === "IN_PROGRESS";
}
