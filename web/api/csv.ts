import type { Kind } from "rollbook/rules";
import type { League } from "./league.ts";
import { STANDINGS_ARGUMENTS, STANDINGS_VARIABLES, type StandingsChoice } from "./standings.ts";

export interface CsvFile {
  fileName: string;
  text: string;
}

export async function loadStandingsCsv(
  { api, id }: League,
  choice: StandingsChoice,
): Promise<CsvFile> {
  const { league } = await api.query<{ league: { file: CsvFile } }>(
    `query ($id: ID!, ${STANDINGS_VARIABLES}) {
      league(id: $id) { file: standingsCsv(${STANDINGS_ARGUMENTS}) { fileName text } }
    }`,
    { id, ...choice },
  );
  return league.file;
}

export async function loadResultsCsv(
  { api, id }: League,
  { kind, seasonId }: StandingsChoice,
): Promise<CsvFile> {
  const { league } = await api.query<{ league: { file: CsvFile } }>(
    `query ($id: ID!, $kind: GameKind!, $seasonId: ID) {
      league(id: $id) { file: resultsCsv(kind: $kind, seasonId: $seasonId) { fileName text } }
    }`,
    { id, kind, seasonId },
  );
  return league.file;
}

export interface Spreadsheet {
  csv: string;
  /** The game whose results it holds; undefined for a roster. */
  kind: Kind | undefined;
  dateOrder: string | undefined;
}

export interface ImportReport {
  dryRun: boolean;
  newPlayers: string[];
  ignoredColumns: string[];
  skippedRows?: number[];
  nights?: {
    row: number;
    date: string;
    outcome: "IMPORTED" | "UNBALANCED" | "ALREADY_THERE" | "CHANGED";
    message: string | null;
  }[];
}

export function importCsv(
  { api, id }: League,
  { csv, kind, dateOrder }: Spreadsheet,
  dryRun: boolean,
): Promise<ImportReport> {
  const input = { leagueId: id, csv, dryRun };
  const report = "dryRun newPlayers ignoredColumns";
  return kind
    ? api.mutate(
        "importResults",
        { ...input, kind, dateOrder },
        `${report} skippedRows nights { row date outcome message }`,
      )
    : api.mutate("importRoster", input, report);
}
