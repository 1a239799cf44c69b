import type { VNode } from "preact";
import type { LeagueEvent } from "../api/events.ts";
import { EventPrizes } from "../prizes/event-prizes.tsx";
import { Card } from "../ui/layout.tsx";
import { Lines, linesOfRanking } from "./lines.tsx";
import { isDecided, isOver } from "./stages.ts";

export function Ranking({ event }: { event: LeagueEvent }): VNode {
  const hasGames = event.stages.length > 0;
  return (
    <>
      {hasGames && !isDecided(event) && (
        <p class="note">
          {event.stages.every(isOver)
            ? "This is how it ends if nobody is sent on from these heats."
            : "Games are still being played, so this will change."}
        </p>
      )}
      <h2 class="unseen">Results</h2>
      <EventPrizes eventId={event.id} />
      <Card title="Ranking">
        {hasGames ? <Lines lines={linesOfRanking(event)} /> : <p class="quiet">No games yet.</p>}
      </Card>
    </>
  );
}
