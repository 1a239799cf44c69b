import type { VNode } from "preact";
import type { EventGame, LeagueEvent } from "../api/events.ts";
import { decimal } from "../ui/format.ts";
import { inRankOrder, scoreOf, stageName } from "./stages.ts";

export interface Line {
  rank?: number;
  name: string;
  detail?: string;
  score: string;
}

export function Lines({ lines }: { lines: Line[] }): VNode {
  return (
    <ol class="lines">
      {lines.map(({ rank, name, detail, score }, index) => (
        <li key={index}>
          {rank && (
            <span class="rank" data-rank={rank}>
              {rank}
            </span>
          )}
          <span class="who grow" style={{ "--letters": (name + (detail ?? "")).length }}>
            <strong>{name}</strong> {detail && <small>{detail}</small>}
          </span>
          <span class="figure">{score}</span>
        </li>
      ))}
    </ol>
  );
}

export function linesOfGame(game: EventGame, wentOn: string[] = []): Line[] {
  const hasScores = game.scorecards.some(({ rank }) => rank > 1) || game.status === "FINISHED";
  return inRankOrder(game).map((card) => ({
    rank: hasScores ? card.rank : undefined,
    name: card.player.name,
    detail: wentOn.includes(card.player.id) ? "went on" : undefined,
    score: scoreOf(game, card),
  }));
}

export function linesOfRanking(event: LeagueEvent): Line[] {
  return event.ranking.map(({ rank, player, stage: number, place }) => {
    const stage = event.stages.find((each) => each.number === number);
    const reached = stage && event.stages.length > 1 ? `${stageName(event, stage)}, ` : "";
    return {
      rank: place === null ? undefined : rank,
      name: player.name,
      score: reached + placeInWords(place),
    };
  });
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };

function placeInWords(place: number | null): string {
  if (place === null) return "playing";
  if (!Number.isInteger(place)) return `average place ${decimal(place)}`;
  return `${place}${ENDINGS[ORDINALS.select(place)]}`;
}
