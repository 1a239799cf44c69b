import type { VNode } from "preact";
import { type Award, awardPrize, type Contest, loadEntrants, loadPrizes } from "../api/prizes.ts";
import { useFromLeague, useLeague } from "../league/context.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Select } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { listed } from "../ui/format.ts";
import { Loaded } from "../ui/loading.tsx";
import { reloadAll } from "../ui/reloads.ts";
import { titleOf } from "./words.ts";

interface WinnerDialogProps {
  contest: Contest;
  /** The award's place in the plan. */
  prize: number;
  award: Award;
  onClose(): void;
}

/** Records who was given a prize by hand, or who won the roll-off for a tied one. */
export function WinnerDialog({ contest, prize, award, onClose }: WinnerDialogProps): VNode {
  const { api } = useLeague();
  const { kind, winners, tied } = award;
  const isByHand = kind === "BY_HAND";
  const isDecided = namedFor(award).length > 0;
  const candidates = useFromLeague(`${contest.id}/candidates/${prize}`, async () =>
    isByHand ? loadEntrants(api, contest) : tied,
  );

  async function record(playerIds: string[]): Promise<void> {
    const { plan, payout } = await loadPrizes(api, contest);
    // The API knows a prize by its place, and another device may have put a different one there.
    const current = plan?.prizes[prize];
    const isSamePrize = current?.kind === kind && current.name === award.name;
    // It may also have given this one. Her own choice is there already if an answer was lost.
    const named = namedFor(payout?.awards[prize] ?? award).join();
    if (!isSamePrize || (named !== namedFor(award).join() && named !== playerIds.join())) {
      reloadAll();
      throw new Error("The prizes have been changed. Close this, and look at them again.");
    }
    await awardPrize(api, contest, { prize, playerIds });
    onClose();
  }

  return (
    <Dialog title={titleOf(award)} onClose={onClose}>
      {isDecided && <p>It goes to {listed(winners.map(({ player }) => player.name))}.</p>}
      <Loaded from={candidates}>
        {(players) => (
          <Form submit="Give the prize" onSubmit={(entries) => record([entries.text("winner")])}>
            <Select
              label={isByHand ? "Who won it?" : "Who won the roll-off?"}
              name="winner"
              prompt="Choose a player"
              options={players
                .toSorted((a, b) => a.name.localeCompare(b.name))
                .map(({ id, name }) => [id, name])}
            />
          </Form>
        )}
      </Loaded>
      {isDecided && (
        <Form
          submit={isByHand ? "Take it back" : "Split it instead"}
          look="plain"
          onSubmit={() => record([])}
        />
      )}
    </Dialog>
  );
}

/** The ids of those whom an organizer has named. A prize that all of the tied share has none. */
function namedFor({ kind, winners, tied }: Award): string[] {
  const isNamed = kind === "BY_HAND" || winners.length < tied.length;
  return isNamed ? winners.map(({ player }) => player.id) : [];
}
