import type { ComponentChildren, VNode } from "preact";
import type { Move } from "rollbook/rules";
import type { Player } from "../api/league.ts";
import { useRoster } from "../league/context.ts";
import { AddPlayers } from "../league/player-picker.tsx";
import { Input, type Options, Select } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { localTime } from "../ui/format.ts";
import { Fold } from "../ui/layout.tsx";
import type { Play } from "./play.ts";

/** The players still in the game, by their numbers. */
export function stillPlaying({ board, names }: Play): Options {
  return board.scorecards
    .filter(({ hasLeft }) => !hasLeft)
    .map(({ player }) => [player, names[player] ?? ""]);
}

interface MoveFormProps {
  play: Play;
  submit: string;
  look?: "plain" | "danger";
  confirm?: string;
  moveFrom(entries: Entries): Move;
  children?: ComponentChildren;
}

export function MoveForm({ play, moveFrom, ...form }: MoveFormProps): VNode {
  return (
    <Form {...form} done="Done." onSubmit={(entries) => play.session.play(moveFrom(entries))} />
  );
}

/** What can be done to a game of either kind, besides scoring it. */
export function Manage({ play }: { play: Play }): VNode {
  const isPlaying = play.book.status === "IN_PROGRESS";
  return (
    <>
      {isPlaying && <Latecomer play={play} />}
      {isPlaying && (
        <Fold title="Let someone leave">
          <MoveForm
            play={play}
            submit="She has left"
            moveFrom={(entries) => ({ kind: "LEAVE", player: Number(entries.text("player")) })}
          >
            <Select
              label="Who is leaving"
              name="player"
              prompt="Choose a player"
              options={stillPlaying(play)}
            />
          </MoveForm>
        </Fold>
      )}
      <Fold title="Change the date">
        <MoveForm
          play={play}
          submit="Save the date"
          moveFrom={(entries) => ({
            kind: "CORRECT_DATE",
            playedAt: new Date(entries.text("playedAt")).toISOString(),
          })}
        >
          <Input
            label="Played at"
            type="datetime-local"
            name="playedAt"
            required
            defaultValue={localTime(new Date(play.book.snapshot.playedAt))}
          />
        </MoveForm>
      </Fold>
      <Fold title="End or abandon the game">
        {isPlaying && (
          <MoveForm
            play={play}
            submit="End early, and count what is played"
            look="plain"
            confirm="End the game now?"
            moveFrom={() => ({ kind: "END_EARLY" })}
          />
        )}
        <MoveForm
          play={play}
          submit="Abandon it, and count nothing"
          look="danger"
          confirm="Abandon the game?"
          moveFrom={() => ({ kind: "ABANDON" })}
        />
      </Fold>
      {play.book.snapshot.tableVersions && (
        <MoveForm
          play={play}
          submit="Undo the last correction or change"
          look="plain"
          moveFrom={() => ({ kind: "UNDO" })}
        />
      )}
    </>
  );
}

function Latecomer({ play }: { play: Play }): VNode {
  const { session, players } = play;
  const present = stillPlaying(play).map(([player]) => players[Number(player)]?.id);
  const absent = (useRoster().data ?? []).filter(
    ({ id, isArchived }) => !isArchived && !present.includes(id),
  );

  function seat(entries: Entries): void {
    const { id, name } = absent.find((player) => player.id === entries.text("latecomer")) as Player;
    const known = players.findIndex((player) => player.id === id);
    session.play({ kind: "JOIN", player: known < 0 ? players.length : known }, { id, name });
  }

  return (
    <Fold title="Seat a latecomer">
      {absent.length > 0 ? (
        <Form submit="Seat her" done="Seated." onSubmit={seat}>
          <Select
            label="Who has come"
            name="latecomer"
            prompt={absent.length > 1 ? "Choose a player" : undefined}
            options={absent.map(({ id, name }) => [id, name])}
          />
        </Form>
      ) : (
        <p class="quiet">Everyone on the roster is playing.</p>
      )}
      <AddPlayers />
    </Fold>
  );
}
