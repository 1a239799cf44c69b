import type { VNode } from "preact";
import { ringBell } from "../device/bell.ts";
import { prefer, preferencesIn } from "../device/preferences.ts";
import { Manage, MoveForm, stillPlaying } from "../game/manage.tsx";
import { Check, Select } from "../ui/fields.tsx";
import { Card, Fold } from "../ui/layout.tsx";
import { type BuncoPlay, tableName } from "./rounds.ts";

export function BuncoMore({ play }: { play: BuncoPlay }): VNode {
  const { board, names, session } = play;

  function setSound(isOn: boolean): void {
    prefer(session.leagueId, { isMuted: !isOn });
    if (isOn) ringBell();
  }

  return (
    <>
      <Card title="On this device">
        <Check
          label="Ring the bell out loud"
          isOn={!preferencesIn(session.leagueId).isMuted}
          onToggle={setSound}
        />
      </Card>
      {board.tables.length > 0 && <Reseat play={play} />}
      <Fold title="Say who has the fuzzy die">
        <MoveForm
          play={play}
          submit="She has it"
          moveFrom={(entries) => ({ kind: "CORRECT_FUZZY_DIE", player: entries.number("holder") })}
        >
          <Select
            label="Who has the fuzzy die"
            name="holder"
            value={board.fuzzyDieHolder ?? ""}
            options={[["", "Nobody"], ...names.entries()]}
          />
        </MoveForm>
      </Fold>
      <Manage play={play} />
    </>
  );
}

function Reseat({ play }: { play: BuncoPlay }): VNode {
  const { board, names } = play;
  const seats = board.tables.flatMap(({ number, seats }) =>
    seats.map(({ number: seat, player }) => {
      const place = board.tables.length > 1 ? `${tableName(number)}, seat` : "Seat";
      return [
        `${number}/${seat}`,
        `${player === null ? "The ghost" : names[player]} (${place} ${seat})`,
      ] as const;
    }),
  );
  return (
    <Fold title="Change seats">
      <MoveForm
        play={play}
        submit="Trade seats"
        moveFrom={(entries) => {
          const [table = 1, seat = 1] = entries.text("seat").split("/").map(Number);
          return {
            kind: "RESEAT",
            round: board.roundsPlayed + 1,
            seats: [{ player: Number(entries.text("player")), table, seat }],
          };
        }}
      >
        <Select label="Who moves" name="player" options={stillPlaying(play)} />
        <Select label="Trades with" name="seat" options={seats} />
      </MoveForm>
    </Fold>
  );
}
