import type { VNode } from "preact";
import type { Dice, FarkleAdvice } from "rollbook/rules";
import { loadAdvice } from "../api/game.ts";
import { useFromLeague } from "../league/context.ts";
import { figure, percent } from "../ui/format.ts";
import type { FarklePlay } from "./columns.ts";

/** The server's odds for the turn on screen. There are none while it has yet to see a move. */
export function useAdvice(
  { session }: FarklePlay,
  isWanted: boolean | undefined,
): FarkleAdvice | undefined {
  const version =
    isWanted && session.unsent.value.length === 0 && session.saved.value?.game.version;
  const { data } = useFromLeague(
    `${session.gameId}/advice`,
    async ({ api }) => (typeof version === "number" ? loadAdvice(api, session.gameId) : null),
    version,
  );
  return (data && data.version === version && data.advice) || undefined;
}

export function Hint({
  advice,
  keep,
}: {
  advice: FarkleAdvice | undefined;
  keep: Dice;
}): VNode | null {
  const option = advice?.options.find((each) => each.keep.join() === keep.join());
  if (!option) return null;
  const { shouldBank, farkleChance, expectedPoints, chanceToLead } = option;
  const isBest = keep.length > 0 && option === advice?.options[0];
  const worth =
    chanceToLead === null ? `avg. ${figure(expectedPoints)}` : `${percent(chanceToLead)} to lead`;
  return (
    <small class="hint">
      <strong>
        {isBest ? `Best, then ${shouldBank ? "bank" : "roll"}` : shouldBank ? "Bank" : "Roll"}.
      </strong>{" "}
      Rolling: {percent(farkleChance)} farkle, {worth}
    </small>
  );
}
