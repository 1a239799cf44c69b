import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type GameSummary, loadGames } from "../api/league.ts";
import { leagueHref } from "../device/route.ts";
import { outbox } from "../scoring/outbox.ts";
import { DiceRow } from "../ui/dice.tsx";
import { day, kindNames, listed, timeOfDay } from "../ui/format.ts";
import { Card, LinkRow } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { useFromLeague, useLeague } from "./context.ts";

export function Games({ timeZone }: { timeZone: string }): VNode {
  const { id, canScore } = useLeague();
  return (
    <>
      {canScore && (
        <div class="starters">
          <Starter href={leagueHref(id, "new", "bunco")} label="Start Bunco" dice={[6, 6, 6]} />
          <Starter href={leagueHref(id, "new", "farkle")} label="Start Farkle" dice={[1, 5, 1]} />
        </div>
      )}
      <Card title="Games">
        <GamesAfter timeZone={timeZone} />
      </Card>
      {canScore && (
        <a class="button plain" href={leagueHref(id, "cards")}>
          Enter a game from paper cards
        </a>
      )}
    </>
  );
}

function Starter({ href, label, dice }: { href: string; label: string; dice: number[] }): VNode {
  return (
    <a class="starter felt" href={href}>
      <DiceRow dice={dice} isPicture />
      {label}
    </a>
  );
}

/** One page of games, and on request the next. */
function GamesAfter({ after, timeZone }: { after?: string; timeZone: string }): VNode {
  const { id } = useLeague();
  const games = useFromLeague(`games/${after}`, (league) => loadGames(league, after));
  const [showsMore, setShowsMore] = useState(false);
  const unsent = outbox.all();
  return (
    <Loaded from={games}>
      {({ nodes, pageInfo }) => (
        <>
          {nodes.length === 0 && <p class="quiet">No games yet.</p>}
          <ul class="rows">
            {nodes.map((game) => (
              <LinkRow
                key={game.id}
                href={leagueHref(id, "games", game.id)}
                title={`${kindNames[game.kind]}, ${day(game.playedAt, timeZone)}`}
                detail={outcomeOf(game) ?? `Since ${timeOfDay(game.playedAt, timeZone)}`}
              >
                {unsent.some((own) => own.gameId === game.id) && (
                  <span class="pill warning">Unsent moves</span>
                )}
                {game.status === "IN_PROGRESS" && <span class="pill live">Playing</span>}
              </LinkRow>
            ))}
          </ul>
          {pageInfo.hasNextPage &&
            (showsMore ? (
              <GamesAfter after={pageInfo.endCursor ?? undefined} timeZone={timeZone} />
            ) : (
              <button type="button" class="button plain" onClick={() => setShowsMore(true)}>
                Earlier games
              </button>
            ))}
        </>
      )}
    </Loaded>
  );
}

function outcomeOf({ status, winners }: GameSummary): string | undefined {
  if (status === "ABANDONED") return "Abandoned";
  return winners.length > 0 ? `Won by ${listed(winners.map(({ name }) => name))}` : undefined;
}
