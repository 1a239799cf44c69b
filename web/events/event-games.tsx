import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { EventGame, LeagueEvent, Stage } from "../api/events.ts";
import type { Player } from "../api/league.ts";
import { offlineGames } from "../device/games.ts";
import { leagueHref } from "../device/route.ts";
import { useLeague, useProfile } from "../league/context.ts";
import { dayIn } from "../ui/calendar.ts";
import { Form } from "../ui/form.tsx";
import { count, listed } from "../ui/format.ts";
import { Card, Fold, LinkRow } from "../ui/layout.tsx";
import { Lines, linesOfGame } from "./lines.tsx";
import { StageChoice, useStage } from "./stage-choice.tsx";
import { gameName, hasHeats, isOver, playerIdsIn, stageName } from "./stages.ts";
import { detailsOf } from "./words.ts";

const MOST_LISTED = 12;
const DAY_MS = 24 * 60 * 60 * 1000;

export function EventGames({ event }: { event: LeagueEvent }): VNode {
  const { canScore } = useLeague();
  const isClosed = useIsClosed(event);
  const last = event.stages.at(-1);
  const sendOn = last && hasHeats(last) && <SendOnLink event={event} stage={last} />;
  return (
    <>
      <p class="quiet">{detailsOf(event)}</p>
      {event.note && <p class="event-note">{event.note}</p>}
      {!last && <p class="quiet">No games yet.</p>}
      {canScore && !isClosed && sendOn}
      {event.stages.toReversed().map((stage) => (
        <StageGames key={stage.number} event={event} stage={stage} />
      ))}
      {canScore && !isClosed && (
        <Card title="Add games">
          <AddGames event={event} />
        </Card>
      )}
      {canScore && isClosed && (
        <Fold title="Still entering this event?">
          <p class="note">
            It is over. Unless you entered one of its games in the last 24 hours, only an organizer
            can add to it.
          </p>
          {sendOn}
          <AddGames event={event} />
        </Fold>
      )}
    </>
  );
}

/** A past event is the organizer's. The server excepts a scorekeeper who is entering it, which the page cannot tell. */
function useIsClosed({ day, stages }: LeagueEvent): boolean {
  const { canOrganize } = useLeague();
  const yesterday = dayIn(Date.now() - DAY_MS, useProfile().data?.timeZone);
  return !canOrganize && day < yesterday && stages.length > 0 && stages.every(isOver);
}

interface OfStage {
  event: LeagueEvent;
  stage: Stage;
}

function StageGames({ event, stage }: OfStage): VNode {
  const { canScore } = useLeague();
  const next = event.stages.find(({ number }) => number === stage.number + 1);
  const wentOn = next?.games.flatMap(playerIdsIn);
  // If the network fails while a draw is taken back, its last heat must still be offered.
  const wasDrawn = useRef(false);
  wasDrawn.current ||= hasHeats(stage) || stage.number > 1;
  return (
    <section class="stack">
      <h2>{stageName(event, stage)}</h2>
      <div class="heats">
        {stage.games.map((game) => (
          <GameCard key={game.id} event={event} stage={stage} game={game} wentOn={wentOn} />
        ))}
      </div>
      {canScore && wasDrawn.current && stage.games.every(isUnscored) && !next && (
        <TakeBackDraw games={stage.games} />
      )}
    </section>
  );
}

function GameCard(props: OfStage & { game: EventGame; wentOn?: string[] }): VNode {
  const { event, stage, game, wentOn } = props;
  const href = leagueHref(useLeague().id, "games", game.id);
  const lines = linesOfGame(game, wentOn);
  const change = stage.changes.find(({ gameId }) => gameId === game.id);
  return (
    <div class="card">
      <ul>
        <LinkRow href={href} title={gameName(event, stage, game)}>
          {offlineGames.waiting(game.id).length > 0 && (
            <span class="pill warning">Unsent moves</span>
          )}
          {game.status === "IN_PROGRESS" && <span class="pill live">Playing</span>}
        </LinkRow>
      </ul>
      <Lines lines={lines.slice(0, MOST_LISTED)} />
      {lines.length > MOST_LISTED && <p class="quiet">And {lines.length - MOST_LISTED} more.</p>}
      {change && <p class="note">{inWords(change)}</p>}
    </div>
  );
}

function inWords({ wouldAdvance, wouldNotAdvance }: Stage["changes"][number]): string {
  const say = (players: Player[], verb: string): string | undefined =>
    players.length > 0 ? `${listed(players.map(({ name }) => name))} ${verb}` : undefined;
  const changes = [say(wouldAdvance, "would have gone on"), say(wouldNotAdvance, "would not have")];
  const sentence = wouldAdvance.length > 0 ? listed(changes) : `${listed(changes)} gone on`;
  return `With the scores as corrected, ${sentence}. The next stage stays as it was drawn.`;
}

function isUnscored({ id, status, scorecards }: EventGame): boolean {
  const hasScores =
    scorecards.some(({ score }) => score !== 0) || offlineGames.waiting(id).length > 0;
  return status === "IN_PROGRESS" && !hasScores;
}

function TakeBackDraw({ games }: { games: EventGame[] }): VNode {
  const { api } = useLeague();
  async function abandon(): Promise<void> {
    // The version makes the server refuse a game that has moved on in the meantime.
    for (const { id, version } of games) {
      await api.mutate("abandonGame", { gameId: id, expectedVersion: version });
    }
  }
  return (
    <Form
      submit="Take back this draw"
      look="plain"
      confirm={`Abandon ${count(games.length, "game")}, with any dice rolled so far, so that you can draw again?`}
      onSubmit={abandon}
    />
  );
}

function SendOnLink({ event, stage }: OfStage): VNode | null {
  const href = leagueHref(useLeague().id, "events", event.id, "send-on", `${stage.number}`);
  if (!isOver(stage)) return null;
  return (
    <a class={`button ${hasHeats(stage) ? "primary" : "plain"}`} href={href}>
      Send the top players on
    </a>
  );
}

function AddGames({ event }: { event: LeagueEvent }): VNode {
  const { id } = useLeague();
  const last = event.stages.at(-1);
  const [stage, setStage] = useStage(event);
  const link = (view: string, label: string): VNode => (
    <a class="button plain" href={leagueHref(id, "events", event.id, view, `${stage}`)}>
      {label}
    </a>
  );
  return (
    <>
      <StageChoice event={event} stage={stage} onChoose={setStage} />
      <div class="buttons">
        {link("bunco", "Start Bunco")}
        {link("farkle", "Start Farkle")}
      </div>
      <div class="buttons">
        {link("draw", "Draw heats")}
        {link("cards", "Paper cards")}
      </div>
      {last && !hasHeats(last) && <SendOnLink event={event} stage={last} />}
    </>
  );
}
