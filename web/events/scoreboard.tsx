import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { LeagueEvent } from "../api/events.ts";
import { loadPrizes, type Payout } from "../api/prizes.ts";
import { keepScreenOn } from "../device/screen.ts";
import { usePages } from "../game/pages.tsx";
import { useFromLeague } from "../league/context.ts";
import { titleOf } from "../prizes/words.ts";
import { listed, money } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { type Line, Lines, linesOfGame, linesOfRanking } from "./lines.tsx";
import { gameName, isDecided, isOver, stageName } from "./stages.ts";
import { detailsOf } from "./words.ts";

const COLUMNS = 3;
/** What a column holds, in type that can be read from across a room. */
const LINES_IN_COLUMN = 12;

interface Panel {
  title: string;
  lines: Line[];
}

export function Scoreboard({ event }: { event: LeagueEvent }): VNode {
  useEffect(keepScreenOn, []);
  const payout = usePayout(event);
  const headline = headlineOf(event, payout);
  const panels = panelsOf(event, payout).flatMap(inColumns);
  const longest = Math.max(...panels.map(({ lines }) => lines.length));
  const perPage = COLUMNS * (2 * longest <= LINES_IN_COLUMN ? 2 : 1);
  const { classAt, caption } = usePages("Lists", panels.length, perPage);
  return (
    <>
      <h2 class="outcome">
        {isDecided(event) && <Icon name="crown" />}
        <span style={{ "--letters": headline.length }}>{headline}</span>
      </h2>
      <div class="panels">
        {panels.map(({ title, lines }, index) => (
          <section key={index} class={classAt(index)}>
            <h3>{title}</h3>
            <Lines lines={lines} />
          </section>
        ))}
      </div>
      {caption}
    </>
  );
}

function headlineOf(event: LeagueEvent, payout: Payout | null | undefined): string {
  const stage = event.stages.at(-1);
  if (!stage) return detailsOf(event);
  if (!isDecided(event)) return event.stages.length > 1 ? stageName(event, stage) : event.name;
  // A roll-off for the winner's prize settles a tie that the ranking still shows.
  const paid = payout?.awards.find(({ kind }) => kind === "WINNER")?.winners ?? [];
  const first = event.ranking.filter(({ rank }) => rank === 1);
  const rolledOff = first.filter(({ player }) =>
    paid.some((share) => share.player.id === player.id),
  );
  const winners = (rolledOff.length > 0 ? rolledOff : first).map(({ player }) => player.name);
  const who = winners.length > 3 ? `${winners.length} players` : listed(winners);
  return `${who} ${winners.length > 1 ? "win" : "wins"}!`;
}

/** Money needs a key. It is read each time that the event is, since a door prize is given with no change to a game. */
function usePayout(event: LeagueEvent): Payout | null | undefined {
  const isWanted = isDecided(event);
  const { data } = useFromLeague(
    `${event.id}/paid`,
    async ({ api, role }) =>
      role && isWanted ? (await loadPrizes(api, { kind: "EVENT", id: event.id })).payout : null,
    isWanted && event,
  );
  return isWanted ? data : null;
}

function panelsOf(event: LeagueEvent, payout: Payout | null | undefined): Panel[] {
  const stage = event.stages.at(-1);
  if (!stage) return [];
  const ranking = { title: "Ranking", lines: linesOfRanking(event) };
  if (isDecided(event)) return [{ title: "Prizes", lines: linesOfPayout(payout) }, ranking];
  const games = stage.games.map((game) => ({
    title: gameName(event, stage, game) + (game.status === "FINISHED" ? ", finished" : ""),
    lines: linesOfGame(game),
  }));
  return isOver(stage) ? [...games, ranking] : games;
}

function linesOfPayout(payout: Payout | null | undefined): Line[] {
  const amount = (cents: number): string => (cents > 0 ? money(cents) : "");
  return (payout?.awards ?? []).flatMap((award) =>
    award.kind === "HOUSE"
      ? [{ name: titleOf(award), score: amount(award.cents) }]
      : award.winners.map(({ player, cents }) => ({
          name: player.name,
          detail: titleOf(award),
          score: amount(cents),
        })),
  );
}

function inColumns({ title, lines }: Panel): Panel[] {
  const columns = Math.ceil(lines.length / LINES_IN_COLUMN);
  const size = Math.ceil(lines.length / columns);
  return Array.from({ length: columns }, (_, column) => ({
    title: column === 0 ? title : `${title}, continued`,
    lines: lines.slice(column * size, (column + 1) * size),
  }));
}
