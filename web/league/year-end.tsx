import type { VNode } from "preact";
import { loadAwards, loadWinnings, type StandingsChoice } from "../api/standings.ts";
import { whereItWent } from "../prizes/words.ts";
import { count, kindNames, listed, money } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Card } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { useFromLeague, useLeague, useProfile } from "./context.ts";
import { columnsFor } from "./figures.ts";
import { KindChoice } from "./kind-choice.tsx";
import { Records } from "./records.tsx";
import { type Choosing, SeasonChoice } from "./standings-choice.tsx";
import { StandingsTable } from "./standings-table.tsx";

/** An award that more players share, as attendance often is, takes a whole row. */
const MOST_IN_COLUMN = 2;

/** A season summed up, to read out or to print. */
export function YearEnd(choosing: Choosing): VNode {
  const { period, choose } = choosing;
  const { role } = useLeague();
  const name = useProfile().data?.name;
  // The champion is found by the league's own order, so the table beneath her is too.
  const choice = { ...choosing.choice, rankBy: undefined };
  return (
    <div class="year-end stack">
      <div class="card stack on-screen">
        <KindChoice kind={choice.kind} onChoose={(kind) => choose({ kind, rankBy: undefined })} />
        <div class="inline">
          <SeasonChoice {...choosing} />
          <button type="button" class="button plain" onClick={() => print()}>
            Print
          </button>
        </div>
      </div>
      <Card title={[name, `${kindNames[choice.kind]} awards`, period].filter(Boolean).join(" · ")}>
        <Awards choice={choice} />
      </Card>
      <Records {...choosing} />
      <Card title={`Standings · ${period}`}>
        <StandingsTable choice={choice} />
      </Card>
      {role && <Winnings {...choosing} />}
    </div>
  );
}

function Awards({ choice }: { choice: StandingsChoice }): VNode {
  const loading = useFromLeague(`awards/${JSON.stringify(choice)}`, (league) =>
    loadAwards(league, choice),
  );
  return (
    <Loaded from={loading}>
      {(awards) => {
        const champions = awards.find(({ figure }) => figure === null)?.players;
        if (awards.length === 0) return <p class="quiet">Nobody has a rank here yet.</p>;
        return (
          <>
            {champions && (
              <p class="champion">
                <Icon name="crown" />
                <small>{champions.length > 1 ? "Joint champions" : "Champion"}</small>
                <strong>{listed(champions.map(({ name }) => name))}</strong>
              </p>
            )}
            <dl class="awards">
              {awards.flatMap(({ figure, value, players }) =>
                columnsFor(choice.kind, figure ? [figure] : []).map(({ award, format }) => (
                  <div key={figure} class={players.length > MOST_IN_COLUMN ? "shared" : undefined}>
                    <dt>
                      {award}: {format(value)}
                    </dt>
                    <dd>{listed(players.map(({ name }) => name))}</dd>
                  </div>
                )),
              )}
            </dl>
          </>
        );
      }}
    </Loaded>
  );
}

function Winnings({ choice: { seasonId }, period }: Choosing): VNode | null {
  const loading = useFromLeague(`winnings/${seasonId}`, (league) => loadWinnings(league, seasonId));
  if (loading.data?.potCents === 0 && loading.data.players.length === 0) return null;
  return (
    <Card title={`Winnings · ${period}`}>
      <Loaded from={loading}>
        {(winnings) => (
          <>
            <p class="quiet">From all games and events. {whereItWent(winnings)}</p>
            <dl class="winnings">
              {winnings.players.map(({ player, cents, prizes }) => (
                <div key={player.id}>
                  <dt>
                    {player.name} <small>{count(prizes, "prize")}</small>
                  </dt>
                  <dd>{money(cents)}</dd>
                </div>
              ))}
            </dl>
          </>
        )}
      </Loaded>
    </Card>
  );
}
