import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { canUpdatePlayer, type Player, type Profile } from "../api/league.ts";
import {
  loadHeadToHead,
  loadPlayer,
  loadPlayerWinnings,
  loadResults,
  type Standing,
} from "../api/standings.ts";
import { leagueHref } from "../device/route.ts";
import { EditPlayer } from "../organize/edit-player.tsx";
import { type Options, Select } from "../ui/fields.tsx";
import { count, day, decimal, figure, kindNames, money } from "../ui/format.ts";
import { Card, Fold, LinkRow } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { useFromLeague, useLeague, useProfile, useRoster } from "./context.ts";
import { figures } from "./figures.ts";
import { FixName } from "./fix-name.tsx";
import { PagedGames } from "./paged-games.tsx";
import { SeasonChart } from "./season-chart.tsx";
import { type Choosing, SeasonChoice, useChoice } from "./standings-choice.tsx";

interface PlayerPageProps {
  playerId: string;
  timeZone: string;
}

export function PlayerPage(props: PlayerPageProps): VNode {
  return (
    <Loaded from={useProfile()}>
      {(leagueProfile) => <PlayerSeason {...props} leagueProfile={leagueProfile} />}
    </Loaded>
  );
}

function PlayerSeason({
  playerId,
  timeZone,
  leagueProfile,
}: PlayerPageProps & { leagueProfile: Profile }): VNode {
  const league = useLeague();
  const choosing = useChoice(leagueProfile);
  const {
    period,
    choice: { seasonId },
  } = choosing;
  const roster = useRoster().data ?? [];
  const others = roster
    .filter(({ id }) => id !== playerId)
    .map(({ id, name }) => [id, name] as const);
  const profile = useFromLeague(`players/${playerId}/${seasonId}`, () =>
    loadPlayer(league, playerId, seasonId),
  );
  return (
    <>
      <h2 class="headline">
        {(profile.data ?? roster.find(({ id }) => id === playerId))?.name ?? "Player"}
      </h2>
      {choosing.seasons.length > 0 && <SeasonChoice {...choosing} />}
      <Loaded from={profile}>
        {(player) => (
          <>
            {[player.bunco, player.farkle].map(
              (standing) =>
                standing && (
                  <Card key={standing.kind} title={`${kindNames[standing.kind]} · ${period}`}>
                    <Figures standing={standing} />
                    <SeasonChart
                      playerId={playerId}
                      kind={standing.kind}
                      seasonId={seasonId}
                      timeZone={timeZone}
                    />
                  </Card>
                ),
            )}
            {league.role && <Winnings playerId={playerId} {...choosing} />}
            <Card title={`Games · ${period}`}>
              <PagedGames
                key={seasonId}
                name={`players/${playerId}/results/${seasonId}`}
                load={(_, after) => loadResults(league, playerId, { seasonId, first: 20, after })}
                empty="No finished games yet."
              >
                {({ gameId, kind, playedAt, rank }) => (
                  <LinkRow
                    key={gameId}
                    href={leagueHref(league.id, "games", gameId, "sheet")}
                    title={kindNames[kind]}
                    detail={day(playedAt, timeZone)}
                  >
                    <span class="rank" data-rank={rank}>
                      <span class="unseen">Place </span>
                      {rank}
                    </span>
                  </LinkRow>
                )}
              </PagedGames>
            </Card>
            <HeadToHead playerId={playerId} others={others} />
            {league.canScore && !league.canOrganize && <OwnTypo player={player} />}
            {league.canOrganize && <EditPlayer player={player} others={others} />}
          </>
        )}
      </Loaded>
    </>
  );
}

function Winnings({
  playerId,
  choice: { seasonId },
  period,
}: Choosing & { playerId: string }): VNode | null {
  const winnings = useFromLeague(`players/${playerId}/winnings/${seasonId}`, (league) =>
    loadPlayerWinnings(league, playerId, seasonId),
  );
  if (!winnings.error && !winnings.data?.cents) return null;
  return (
    <Card title={`Winnings · ${period}`}>
      <Loaded from={winnings}>{({ cents }) => <p class="headline">{money(cents)}</p>}</Loaded>
    </Card>
  );
}

function Figures({ standing }: { standing: Standing }): VNode {
  const { kind, luck, rank } = standing;
  const known = figures[kind].filter(({ name }) => standing[name] !== null);
  return (
    <>
      <dl class="figures">
        <div>
          <dt>Rank</dt>
          <dd>{figure(rank)}</dd>
        </div>
        {known.map(({ name, label, format }) => (
          <div key={name}>
            <dt>{label}</dt>
            <dd>{format(standing[name])}</dd>
          </div>
        ))}
      </dl>
      {luck && (
        <p class="quiet">
          Luck: {count(luck.actual, kind === "BUNCO" ? "Bunco" : "farkle")} in{" "}
          {count(luck.rolls, "roll")}, where fair dice give {decimal(luck.expected)}.
        </p>
      )}
    </>
  );
}

function HeadToHead({ playerId, others }: { playerId: string; others: Options }): VNode {
  const [chosenId, setOpponentId] = useState("");
  // She may have been merged away since she was chosen.
  const opponentId = others.some(([id]) => id === chosenId) ? chosenId : "";
  const record = useFromLeague(`players/${playerId}/against/${opponentId}`, async (league) =>
    opponentId ? loadHeadToHead(league, playerId, opponentId) : null,
  );
  return (
    <Card title="Head to head · All time">
      <Select
        label="Against"
        options={[["", "Choose a player"], ...others]}
        value={opponentId}
        onChoose={setOpponentId}
      />
      <Loaded from={record}>
        {(games) =>
          games && (
            <dl class="figures">
              <div>
                <dt>Ahead</dt>
                <dd>{games.ahead}</dd>
              </div>
              <div>
                <dt>Level</dt>
                <dd>{games.level}</dd>
              </div>
              <div>
                <dt>Behind</dt>
                <dd>{games.behind}</dd>
              </div>
            </dl>
          )
        }
      </Loaded>
    </Card>
  );
}

/** A scorekeeper may mend a player whom she added tonight. */
function OwnTypo({ player }: { player: Player }): VNode | null {
  const { data: isHers } = useFromLeague(`players/${player.id}/permissions`, (league) =>
    canUpdatePlayer(league, player.id),
  );
  if (!isHers) return null;
  return (
    <Fold title="Fix a typo">
      <FixName player={player} />
    </Fold>
  );
}
