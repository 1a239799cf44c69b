import { importResults, importRoster } from "../transfer/csv/imports.ts";
import { resultsCsv } from "../transfer/csv/results.ts";
import { standingsCsv } from "../transfer/csv/standings.ts";
import type { Api } from "./api.ts";

export const transferApi: Api = {
  mutations: { importRoster, importResults },
  relations: { League: { standingsCsv, resultsCsv } },
};
