import type { VNode } from "preact";
import { useProfile } from "../league/context.ts";
import { dayIn, instantAt, noonOn, timeIn } from "../ui/calendar.ts";
import { Input, type Options, Select } from "../ui/fields.tsx";
import { Fold } from "../ui/layout.tsx";
import { FinishFromCards, isFromCards, takesCards } from "./cards.tsx";
import { doubtAboutDay } from "./doubts.ts";
import { Latecomer, type Seating } from "./latecomer.tsx";
import { MoveForm } from "./move-form.tsx";
import type { Play } from "./play.ts";
import { LastMove, UndoButton, UndoCaption } from "./undo-button.tsx";

/** The players still in the game, by their numbers. */
export function stillPlaying({ board, names }: Play): Options {
  return board.scorecards
    .filter(({ hasLeft }) => !hasLeft)
    .map(({ player }) => [player, names[player] ?? ""]);
}

/** What can be done to a game of either kind, besides scoring it. */
export function Manage({ play, seating }: { play: Play; seating: Seating }): VNode {
  const isPlaying = play.book.status === "IN_PROGRESS";
  return (
    <>
      {isPlaying && <Latecomer play={play} seating={seating} />}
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
      {takesCards(play) && <FinishFromCards play={play} />}
      <Fold title="Change the date">
        {isFromCards(play.book) && play.lines.length === 0 ? (
          <ChangeDay play={play} />
        ) : (
          <ChangeTime play={play} />
        )}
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
      {play.book.snapshot.tableVersions && <UndoChange play={play} />}
    </>
  );
}

/** At a club night, any device can take back the last move that belongs to no table. */
function UndoChange({ play: { session } }: { play: Play }): VNode {
  return (
    <Fold title="Undo the last correction or change">
      <LastMove session={session} />
      <UndoButton session={session} />
      <UndoCaption session={session} />
    </Fold>
  );
}

/** The time is the league's, as it is in the list of games, wherever this device is. */
function ChangeTime({ play }: { play: Play }): VNode {
  const timeZone = useProfile().data?.timeZone;
  return (
    <MoveForm
      play={play}
      confirm={(entries) => doubtAboutDay(entries.text("playedAt").replace(/T.*/, ""), timeZone)}
      submit="Save the date"
      moveFrom={(entries) => ({
        kind: "CORRECT_DATE",
        playedAt: instantAt(entries.text("playedAt"), timeZone),
      })}
    >
      <Input
        label="Played at"
        type="datetime-local"
        name="playedAt"
        required
        defaultValue={timeIn(play.book.snapshot.playedAt, timeZone)}
      />
    </MoveForm>
  );
}

/** Cards have a day but no time, and keep that day whatever the league's time zone becomes. */
function ChangeDay({ play }: { play: Play }): VNode {
  const timeZone = useProfile().data?.timeZone;
  const { playedAt, playedOn } = play.book.snapshot;
  return (
    <MoveForm
      play={play}
      confirm={(entries) => doubtAboutDay(entries.text("playedOn"), timeZone)}
      submit="Save the date"
      moveFrom={(entries) => ({
        kind: "CORRECT_DATE",
        playedAt: noonOn(entries.text("playedOn"), timeZone),
        playedOn: entries.text("playedOn"),
      })}
    >
      <Input
        label="Played on"
        type="date"
        name="playedOn"
        required
        defaultValue={playedOn ?? dayIn(playedAt, timeZone)}
      />
    </MoveForm>
  );
}
