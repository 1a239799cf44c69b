import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LeagueEvent } from "../api/events.ts";
import { Select } from "../ui/fields.tsx";
import { oneTo } from "../ui/format.ts";

interface StageChoiceProps {
  event: LeagueEvent;
  stage: number;
  onChoose(stage: number): void;
}

/** The stage to add games to. A choice lapses if games are taken out and it is no longer offered. */
export function useStage({ stages }: LeagueEvent): [number, (stage: number) => void] {
  const last = stages.at(-1)?.number ?? 0;
  const [chosen, choose] = useState<number>();
  return [chosen && chosen <= last + 1 ? chosen : Math.max(last, 1), choose];
}

/** An event's first game has only one stage to go in. */
export function StageChoice({ event, stage, onChoose }: StageChoiceProps): VNode | null {
  const last = event.stages.at(-1)?.number;
  if (!last) return null;
  return (
    <Select
      label="Add to"
      options={oneTo(last + 1).map((number) => [
        number,
        number > last ? "A new stage, which ranks above the others" : `Stage ${number}`,
      ])}
      value={stage}
      onChoose={(chosen) => onChoose(Number(chosen))}
    />
  );
}
