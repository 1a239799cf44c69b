import type { VNode } from "preact";
import { loadPayout } from "../api/game.ts";
import { useWithScorecards } from "../game/play.ts";
import { listed, money, prizeNames } from "../ui/format.ts";
import type { BuncoPlay } from "./rounds.ts";

export function Prizes({ play }: { play: BuncoPlay }): VNode | null {
  const payout = useWithScorecards(play, "prizes", loadPayout);
  if (!payout) return null;
  const { potCents, unclaimedCents, awards } = payout;
  return (
    <>
      <h3>
        Prizes, from a pot of {money(potCents)}
        {unclaimedCents > 0 && ` (${money(unclaimedCents)} unclaimed)`}
      </h3>
      <dl class="prizes">
        {awards.map(({ kind, reason, winners }, place) => (
          <div key={place}>
            <dt>{prizeNames[kind]}</dt>
            <dd>
              <strong>
                {listed(winners.map(({ player, cents }) => `${player.name} ${money(cents)}`)) ||
                  "Unclaimed"}
              </strong>
              <small>{reason}</small>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
