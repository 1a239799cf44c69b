import type { VNode } from "preact";
import { loadGameBuyIns, loadPrizes } from "../api/prizes.ts";
import { leagueHref } from "../device/route.ts";
import { useFromLeague, useLeague } from "../league/context.ts";
import { kindNames, money } from "../ui/format.ts";
import { Prizes } from "./prizes.tsx";

export function EventPrizes({ eventId }: { eventId: string }): VNode | null {
  const { role, canOrganize } = useLeague();
  const contest = { kind: "EVENT", id: eventId } as const;
  const { data } = useFromLeague(`${eventId}/payout`, async ({ api }) =>
    role ? loadPrizes(api, contest) : null,
  );
  if (!data || !(data.plan || canOrganize)) return null;
  return (
    <section class="card stack" aria-label="Prizes">
      <Prizes contest={contest} {...data} />
      {canOrganize && Boolean(data.plan?.buyInCents) && <OtherBuyIns eventId={eventId} />}
    </section>
  );
}

/** A game keeps prizes that were changed or given on its sheet, so one night's money can be counted twice. */
function OtherBuyIns({ eventId }: { eventId: string }): VNode {
  const { id: leagueId } = useLeague();
  const { data: games = [] } = useFromLeague(`${eventId}/buy-ins`, ({ api }) =>
    loadGameBuyIns(api, eventId),
  );
  return (
    <>
      {games.map(({ id, kind, plan }) =>
        plan?.buyInCents ? (
          <p key={id} class="note on-screen">
            A game of {kindNames[kind]} here has its own buy-in of {money(plan.buyInCents)}, and
            winnings count both pots. If the players paid only once, change the prizes on{" "}
            <a href={leagueHref(leagueId, "games", id, "sheet")}>its sheet</a>.
          </p>
        ) : null,
      )}
    </>
  );
}
