import type { VNode } from "preact";
import { type LeagueEvent, loadGames, type PlacedGame } from "../api/events.ts";
import { leagueHref } from "../device/route.ts";
import { useLeague, useProfile } from "../league/context.ts";
import { detailOf, titleOf } from "../league/games.tsx";
import { PagedGames } from "../league/paged-games.tsx";
import { EventPrizes } from "../prizes/event-prizes.tsx";
import { Form } from "../ui/form.tsx";
import { Fold } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { EditEvent } from "./event-form.tsx";
import { StageChoice, useStage } from "./stage-choice.tsx";

export function EventSettings({ event }: { event: LeagueEvent }): VNode {
  const { api, id } = useLeague();

  async function remove(): Promise<void> {
    await api.mutate("deleteEvent", { id: event.id });
    location.replace(leagueHref(id, "events"));
  }

  return (
    <>
      <EditEvent event={event} />
      <EventPrizes eventId={event.id} />
      <Fold title="Put a game in, or take one out">
        <Loaded from={useProfile()}>
          {({ timeZone }) => <PlaceGames event={event} timeZone={timeZone} />}
        </Loaded>
      </Fold>
      <Form
        submit="Delete the event"
        look="danger"
        confirm={`Delete ${event.name}, with its ranking and prizes? Its games stay.`}
        onSubmit={remove}
      />
    </>
  );
}

function PlaceGames({ event, timeZone }: { event: LeagueEvent; timeZone: string }): VNode {
  const { api } = useLeague();
  const [stage, setStage] = useStage(event);

  function row(game: PlacedGame): VNode | null {
    if (game.status === "ABANDONED") return null;
    const other = game.placement?.event;
    const isIn = other?.id === event.id;
    const placement = isIn ? {} : { eventId: event.id, stage };
    return (
      <li key={game.id} class="placed">
        <Form
          inline
          submit={isIn ? "Take out" : "Put in"}
          look="plain"
          confirm={other && `Take this game out of ${other.name}?`}
          onSubmit={() => api.mutate("placeGame", { gameId: game.id, ...placement })}
        >
          <p class="field">
            <strong>{titleOf(game, timeZone)}</strong>
            <small>{detailOf(game, timeZone)}</small>
          </p>
        </Form>
      </li>
    );
  }

  return (
    <>
      <StageChoice event={event} stage={stage} onChoose={setStage} />
      <PagedGames name="games" load={loadGames} empty="The league has no games yet.">
        {row}
      </PagedGames>
    </>
  );
}
