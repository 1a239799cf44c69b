import type { VNode } from "preact";
import { addPlayers, type Player } from "../api/league.ts";
import { shuffled } from "../device/random.ts";
import { Input } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { namesIn } from "../ui/format.ts";
import { Loaded } from "../ui/loading.tsx";
import { useLeague, useRoster } from "./context.ts";

interface PickerProps {
  /** In seat order. */
  chosen: Player[];
  onChoose(players: Player[]): void;
}

export function PlayerPicker({ chosen, onChoose }: PickerProps): VNode {
  return (
    <Loaded from={useRoster()}>
      {(everyone) => {
        const roster = everyone.filter(({ isArchived }) => !isArchived);
        return (
          <>
            <div class="chips">
              {roster.map((player) => {
                const seat = chosen.findIndex(({ id }) => id === player.id);
                const toggled = seat < 0 ? [...chosen, player] : chosen.toSpliced(seat, 1);
                return (
                  <button
                    key={player.id}
                    type="button"
                    class="chip"
                    aria-pressed={seat >= 0}
                    onClick={() => onChoose(toggled)}
                  >
                    <span class="seat-number">{seat >= 0 && seat + 1}</span> {player.name}
                  </button>
                );
              })}
            </div>
            <div class="buttons">
              <button type="button" class="button plain" onClick={() => onChoose(roster)}>
                Everyone
              </button>
              <button
                type="button"
                class="button plain"
                disabled={chosen.length < 2}
                onClick={() => onChoose(shuffled(chosen))}
              >
                Shuffle seats
              </button>
            </div>
            <AddPlayers onAdded={(added) => onChoose([...chosen, ...added])} />
          </>
        );
      }}
    </Loaded>
  );
}

export function AddPlayers({ onAdded }: { onAdded?(players: Player[]): void }): VNode {
  const league = useLeague();
  return (
    <Form
      inline
      submit="Add"
      look="plain"
      onSubmit={async (entries, form) => {
        const added = await addPlayers(league, namesIn(entries.text("names")));
        form.reset();
        onAdded?.(added);
      }}
    >
      <Input label="New players" name="names" required placeholder="Eve, Flo" />
    </Form>
  );
}
