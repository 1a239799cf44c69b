import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Profile, Season } from "../api/league.ts";
import type { StandingsChoice } from "../api/standings.ts";
import { keep, kept } from "../device/tab-storage.ts";
import { dayIn } from "../ui/calendar.ts";
import { Select } from "../ui/fields.tsx";
import { useLeague } from "./context.ts";

export interface Choosing {
  seasons: Season[];
  choice: StandingsChoice;
  /** The chosen season's name, or "All time". */
  period: string;
  choose(changes: Partial<StandingsChoice>): void;
}

const ALL_TIME = "All time";

/** The choice lasts as long as the tab, so the standings and each player's page share a season. */
export function useChoice(profile: Profile): Choosing {
  const { seasons } = profile;
  const name = `${useLeague().id}/standings choice`;
  const [chosen, setChosen] = useState(() => kept<StandingsChoice>(name));
  const isSeasonGone = chosen?.seasonId && !seasons.some(({ id }) => id === chosen.seasonId);
  const choice = chosen && !isSeasonGone ? chosen : firstChoice(profile);
  return {
    seasons,
    choice,
    period: seasons.find(({ id }) => id === choice.seasonId)?.name ?? ALL_TIME,
    choose(changes) {
      setChosen({ ...choice, ...changes });
      keep(name, { ...choice, ...changes });
    },
  };
}

function firstChoice({ seasons, lastFinished, timeZone }: Profile): StandingsChoice {
  const today = dayIn(Date.now(), timeZone);
  return {
    kind: lastFinished.nodes[0]?.kind ?? "BUNCO",
    includeGuests: true,
    seasonId: seasons.find(({ startsOn, endsOn }) => startsOn <= today && today <= endsOn)?.id,
  };
}

export function SeasonChoice({ seasons, choice, choose }: Choosing): VNode {
  return (
    <Select
      label="Season"
      options={[["", ALL_TIME], ...seasons.map(({ id, name }) => [id, name] as const)]}
      value={choice.seasonId ?? ""}
      onChoose={(id) => choose({ seasonId: id || undefined })}
    />
  );
}
