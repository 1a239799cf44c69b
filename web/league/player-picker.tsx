import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Player } from "../api/league.ts";
import { shuffled } from "../device/random.ts";
import { count, listed } from "../ui/format.ts";
import { Loaded } from "../ui/loading.tsx";
import { AddPlayers } from "./add-players.tsx";
import { useRoster } from "./context.ts";

interface PickerProps {
  /** In seat order. */
  chosen: Player[];
  onChoose(players: Player[]): void;
}

export function PlayerPicker({ chosen, onChoose }: PickerProps): VNode {
  const loading = useRoster();
  const [typedIn, setTypedIn] = useState<Player[]>([]);
  const isChosen = (player: Player): boolean => chosen.some(({ id }) => id === player.id);
  const add = (players: Player[]): void =>
    onChoose([...chosen, ...players.filter((player) => !isChosen(player))]);
  // Half-typed cards can outlast a player's name, and her entry too if it is merged into another.
  const entryOf = (player: Player): Player | undefined =>
    loading.data?.find(({ id }) => id === player.id);
  const renamed = chosen.map((player) => ({ ...player, name: (entryOf(player) ?? player).name }));
  useLayoutEffect(() => {
    if (renamed.some(({ name }, seat) => name !== chosen[seat]?.name)) onChoose(renamed);
  });
  const unlisted = chosen.filter((player) => !entryOf(player));
  // One who has just been added is missing only until the roster is read again.
  const gone = unlisted.filter((player) => !typedIn.some(({ id }) => id === player.id));
  return (
    <Loaded from={loading}>
      {(everyone) => {
        const roster = everyone.filter((player) => !player.isArchived || isChosen(player));
        const hasEveryone = chosen.length > 0 && roster.every(isChosen);
        return (
          <>
            <div class="buttons">
              <button
                type="button"
                class="button plain"
                onClick={() => (hasEveryone ? onChoose([]) : add(roster))}
              >
                {hasEveryone ? "Nobody" : "Everyone"}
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
            <div class="chips">
              {[...roster, ...unlisted].map((player) => {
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
            <p class="quiet" role="status">
              {count(chosen.length, "player")} chosen.
            </p>
            {gone.length > 0 && (
              <p class="note">
                The league no longer has {listed(gone.map(({ name }) => name))}. Tap a name to take
                it out.
              </p>
            )}
            <AddPlayers
              onAdded={(players) => {
                setTypedIn(players);
                add(players);
              }}
            />
            {roster.length < everyone.length && (
              <p class="quiet">To seat an archived player, type her name.</p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
